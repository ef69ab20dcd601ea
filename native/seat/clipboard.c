/* The selections that apps set, and the one that a client of the seat protocol sets. */
#include "clipboard.h"

#include <string.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_primary_selection.h>
#include <wlr/types/wlr_primary_selection_v1.h>

#include "file_source.h"
#include "text.h"
#include "transfer.h"

void clipboard_handle_write(struct request *request)
{
	struct server *server = request->server;
	bool is_persons = json_is_true(json_object_get(request->params, "person"));
	if (is_persons != server->has_person) {
		request_fail(request, "taken_over",
		             is_persons ? "no person has the seat" : "a person has taken over the seat");
		return;
	}
	struct file_source *source = file_source_create(request);
	if (!source) {
		return;
	}
	if (is_persons && json_is_true(json_object_get(request->params, "afterPerson"))) {
		wlr_data_source_destroy(server->clipboard_after_person);
		server->clipboard_after_person = &source->base;
	} else {
		server->has_persons_clipboard = is_persons;
		wlr_seat_set_selection(server->seat, &source->base, wl_display_next_serial(server->display));
		if (json_is_true(json_object_get(request->params, "primary"))) {
			file_source_offer_as_primary(server, source);
		}
	}
	request_reply(request, NULL);
}

void clipboard_forget_person(struct server *server)
{
	if (server->has_persons_clipboard) {
		wlr_seat_set_selection(server->seat, server->clipboard_after_person,
		                       wl_display_next_serial(server->display));
	} else {
		wlr_data_source_destroy(server->clipboard_after_person);
	}
	server->has_persons_clipboard = false;
	server->clipboard_after_person = NULL;
}

void clipboard_handle_types(struct request *request)
{
	struct wlr_data_source *source = request->server->seat->selection_source;
	json_t *types = json_array();
	char **type;
	if (source) {
		wl_array_for_each (type, &source->mime_types) {
			json_array_append_new(types, text_to_json(*type));
		}
	}
	json_int_t reads = file_source_from(source) ? file_source_from(source)->reads : 0;
	request_reply(request, json_pack("{so sI}", "types", types, "reads", reads));
}

static bool offers(struct wlr_data_source *source, const char *wanted)
{
	char **type;
	wl_array_for_each (type, &source->mime_types) {
		if (strcmp(*type, wanted) == 0) {
			return true;
		}
	}
	return false;
}

void clipboard_handle_read(struct request *request)
{
	struct wlr_data_source *source = request->server->seat->selection_source;
	const char *type;
	if (!request_unpack(request, request->params, "{ss}", "type", &type)) {
		return;
	}
	if (!source || !offers(source, type)) {
		request_fail(request, "no_data", "the clipboard has nothing of that type");
		return;
	}
	int pipe = transfer_reply_with_pipe(request);
	if (pipe >= 0) {
		wlr_data_source_send(source, type, pipe);
	}
}

static void handle_request_set_selection(struct wl_listener *listener, void *data)
{
	struct server *server = wl_container_of(listener, server, request_set_selection);
	struct wlr_seat_request_set_selection_event *event = data;
	wlr_seat_set_selection(server->seat, event->source, event->serial);
	/* An app may only now answer the test's last key. */
	if (server->has_person && (int32_t)(event->serial - server->takeover_serial) > 0) {
		server->has_persons_clipboard = true;
		endpoint_broadcast(&server->endpoint, json_pack("{ss}", "event", "copied"));
	}
}

static void handle_request_set_primary_selection(struct wl_listener *listener, void *data)
{
	struct server *server = wl_container_of(listener, server, request_set_primary_selection);
	struct wlr_seat_request_set_primary_selection_event *event = data;
	wlr_seat_set_primary_selection(server->seat, event->source, event->serial);
}

void clipboard_init(struct server *server)
{
	wlr_data_device_manager_create(server->display);
	wlr_primary_selection_v1_device_manager_create(server->display);
	listen_to(&server->seat->events.request_set_selection, &server->request_set_selection,
	          handle_request_set_selection);
	listen_to(&server->seat->events.request_set_primary_selection, &server->request_set_primary_selection,
	          handle_request_set_primary_selection);
}
