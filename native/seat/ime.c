/* The seat is its own input method, on text-input-v3. */
#include "ime.h"

#include <string.h>
#include <wlr/types/wlr_text_input_v3.h>

void ime_refocus(struct server *server)
{
	struct wlr_surface *focus = server->seat->keyboard_state.focused_surface;
	struct wlr_text_input_v3 *input;
	wl_list_for_each (input, &server->text_inputs->text_inputs, link) {
		bool is_own =
		    focus && wl_resource_get_client(focus->resource) == wl_resource_get_client(input->resource);
		if (input->focused_surface && input->focused_surface != focus) {
			wlr_text_input_v3_send_leave(input);
		}
		if (is_own && !input->focused_surface) {
			wlr_text_input_v3_send_enter(input, focus);
		}
	}
}

bool ime_send(struct server *server, const char *commit, const char *preedit)
{
	struct wlr_text_input_v3 *input;
	wl_list_for_each (input, &server->text_inputs->text_inputs, link) {
		if (!input->focused_surface || !input->current_enabled) {
			continue;
		}
		if (*commit) {
			wlr_text_input_v3_send_commit_string(input, commit);
		}
		if (*preedit) {
			wlr_text_input_v3_send_preedit_string(input, preedit, strlen(preedit), strlen(preedit));
		}
		wlr_text_input_v3_send_done(input);
		return true;
	}
	return false;
}
