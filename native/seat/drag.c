#include "drag.h"

#include <string.h>
#include <wlr/types/wlr_data_device.h>

/* Qt refuses a drop by accepting the type "", which wlroots takes for a yes. */
static void watch_offers(void *data, enum wl_protocol_logger_type type,
                         const struct wl_protocol_logger_message *message)
{
	struct server *server = data;
	if (server->seat->drag && type == WL_PROTOCOL_LOGGER_REQUEST &&
	    strcmp(message->message->name, "accept") == 0 &&
	    strcmp(wl_resource_get_class(message->resource), "wl_data_offer") == 0) {
		const char *accepted = message->arguments[1].s;
		server->drop_refused = !accepted || !*accepted;
	}
}

static void handle_request_start_drag(struct wl_listener *listener, void *data)
{
	struct server *server = wl_container_of(listener, server, request_start_drag);
	struct wlr_seat_request_start_drag_event *event = data;
	/* The serial is not checked: GTK 3 gives that of the last ping in place of the press. */
	if (server->seat->pointer_state.button_count > 0) {
		wlr_seat_start_pointer_drag(server->seat, event->drag, event->serial);
		server->drags_begun++;
		server->drop_refused = false;
		server->layout_changed = true;
	} else {
		wlr_data_source_destroy(event->drag->source);
	}
}

void drag_init(struct server *server)
{
	wl_display_add_protocol_logger(server->display, watch_offers, server);
	listen_to(&server->seat->events.request_start_drag, &server->request_start_drag,
	          handle_request_start_drag);
}

void drag_handle(struct request *request)
{
	struct wlr_drag *drag = request->server->seat->drag;
	struct wlr_data_source *source = drag ? drag->source : NULL;
	/* What an X11 window says does not pass through an offer. */
	bool refused = drag && drag->focus && request->server->drop_refused &&
	               !wlr_xwayland_surface_try_from_wlr_surface(drag->focus);
	bool accepted = source && drag->focus && source->accepted && source->current_dnd_action && !refused;
	request_reply(request, json_pack("{sI sb sb}", "begun", request->server->drags_begun, "active",
	                                 drag != NULL, "accepted", accepted));
}

void drag_cancel(struct server *server)
{
	struct wlr_drag *drag = server->seat->drag;
	if (drag && drag->source) {
		wlr_data_source_destroy(drag->source);
	} else if (drag) {
		wlr_seat_pointer_end_grab(server->seat);
	}
}
