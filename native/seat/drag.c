#include "drag.h"

#include <wlr/types/wlr_data_device.h>

static void handle_request_start_drag(struct wl_listener *listener, void *data)
{
	struct server *server = wl_container_of(listener, server, request_start_drag);
	struct wlr_seat_request_start_drag_event *event = data;
	/* The serial is not checked: GTK 3 gives that of the last ping in place of the press. */
	if (server->seat->pointer_state.button_count > 0) {
		wlr_seat_start_pointer_drag(server->seat, event->drag, event->serial);
		server->drags_begun++;
		server->layout_changed = true;
	} else {
		wlr_data_source_destroy(event->drag->source);
	}
}

void drag_init(struct server *server)
{
	listen_to(&server->seat->events.request_start_drag, &server->request_start_drag,
	          handle_request_start_drag);
}

void drag_handle(struct request *request)
{
	struct wlr_drag *drag = request->server->seat->drag;
	struct wlr_data_source *source = drag ? drag->source : NULL;
	bool accepted = source && drag->focus && source->accepted && source->current_dnd_action;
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
