#include "drag.h"

#include <linux/input-event-codes.h>
#include <string.h>

#include "file_source.h"
#include "input_events.h"
#include "pointer.h"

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

static void start(struct server *server, struct wlr_drag *drag, uint32_t serial)
{
	wlr_seat_start_pointer_drag(server->seat, drag, serial);
	server->drags_begun++;
	server->drop_refused = false;
	server->layout_changed = true;
}

static void handle_request_start_drag(struct wl_listener *listener, void *data)
{
	struct server *server = wl_container_of(listener, server, request_start_drag);
	struct wlr_seat_request_start_drag_event *event = data;
	/* The serial is not checked: GTK 3 gives that of the last ping in place of the press. */
	if (server->seat->pointer_state.button_count > 0) {
		start(server, event->drag, event->serial);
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

void drag_handle_start(struct request *request)
{
	/* wlroots wants the app that drags, but of a drag with a source it reads only the seat. */
	static struct wlr_seat_client nobody;
	struct server *server = request->server;
	struct file_source *source =
	    input_check_epoch(request, server->epoch) ? file_source_create(request) : NULL;
	if (!source) {
		return;
	}
	source->base.actions = WL_DATA_DEVICE_MANAGER_DND_ACTION_COPY;
	nobody.seat = server->seat;
	drag_cancel(server);
	pointer_release_all(server);
	/* No app gets this press, as the pointer is over none. */
	pointer_leave(server);
	pointer_button(server, BTN_LEFT, true);
	server->input_owner = request->connection;
	start(server, wlr_drag_create(&nobody, &source->base, NULL), wl_display_next_serial(server->display));
	request_reply(request, NULL);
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
