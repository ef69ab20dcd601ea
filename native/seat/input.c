#include "input.h"

#include "control.h"
#include "drag.h"
#include "ime.h"
#include "input_events.h"
#include "keyboard.h"
#include "pointer.h"
#include "surface.h"
#include "touch.h"
#include "window_drag.h"

static bool deliver(struct request *request, struct input_step *event)
{
	struct server *server = request->server;
	if ((event->type == INPUT_KEY && event->down) || event->type == INPUT_TEXT) {
		struct wlr_surface *focus = server->seat->keyboard_state.focused_surface;
		if (!focus || (request->window && focus != request->window->kind->surface(request->window))) {
			return request_fail(request, "no_focus", "no window has the keyboard focus");
		}
		keyboard_prepare(server);
	}
	switch (event->type) {
	case INPUT_MOVE:
		pointer_move(server, event->x, event->y);
		if (!server->has_person) {
			control_announce_pointer(server, json_pack("{sf sf}", "x", event->x, "y", event->y));
		}
		break;
	case INPUT_LEAVE:
		pointer_leave(server);
		control_announce_pointer(server, NULL);
		break;
	case INPUT_BUTTON:
		if (event->surface && event->surface != surface_id(server->seat->pointer_state.focused_surface)) {
			return request_fail(request, "wrong_target", "another surface is under the pointer");
		}
		pointer_button(server, event->button, event->down);
		break;
	case INPUT_WHEEL:
		(event->is_smooth ? pointer_glide : pointer_wheel)(server, event->x, event->y);
		break;
	case INPUT_KEY:
		keys_set(&server->keys, event->symbols[0], event->down);
		break;
	case INPUT_TEXT:
		keys_type(&server->keys, event->symbols, event->symbol_count);
		break;
	case INPUT_TOUCH:
		return touch_deliver(request, event);
	case INPUT_IME:
		return ime_send(server, event->commit, event->preedit) ||
		       request_fail(request, "no_text_input", "the focus is in no field that takes an input method");
	default:
		touch_end_frame(server);
		server->skipped_time += event->milliseconds;
	}
	return true;
}

void input_focus(struct window *window)
{
	struct server *server = window->server;
	if (server->seat->keyboard_state.focused_surface != window->kind->surface(window) &&
	    !server->seat->drag) {
		wlr_seat_pointer_end_grab(server->seat);
	}
	window_activate(window);
	server_settle(server);
}

static bool parse(struct request *request, struct input_steps *steps)
{
	struct server *server = request->server;
	return input_parse(request,
	                   (struct input_devices){server->screen.width, server->screen.height, server->keys.base,
	                                          server->has_touch},
	                   steps);
}

static void deliver_all(struct request *request, struct input_steps *steps)
{
	request->server->input_owner = request->connection;
	if (request->window) {
		input_focus(request->window);
	}
	size_t index = 0;
	while (index < steps->count && deliver(request, &steps->list[index])) {
		index++;
	}
	touch_end_frame(request->server);
	if (index == steps->count) {
		request_reply(request, NULL);
	}
}

void input_handle(struct request *request)
{
	struct input_steps steps = {0};
	if (parse(request, &steps) && input_check_epoch(request, request->server->epoch)) {
		deliver_all(request, &steps);
	}
}

void input_handle_person(struct request *request)
{
	struct server *server = request->server;
	struct input_steps steps = {0};
	if (!parse(request, &steps)) {
		return;
	}
	for (size_t index = 0; index < steps.count && !request->connection->diverts; index++) {
		struct input_step *step = &steps.list[index];
		if (step->down || step->type == INPUT_TEXT || step->type == INPUT_IME) {
			control_give(server, true);
		}
	}
	struct connection *connection;
	wl_list_for_each (connection, &server->endpoint.connections, link) {
		if (server->has_person && connection->diverts && !request->connection->diverts) {
			connection_send(connection, json_pack("{ss sO}", "event", "person", "events",
			                                      json_object_get(request->params, "events")));
			steps.count = 0;
		}
	}
	if (server->has_person && steps.count > 0) {
		deliver_all(request, &steps);
	} else {
		request_reply(request, NULL);
	}
}

void input_release_all(struct server *server)
{
	server->input_owner = NULL;
	drag_cancel(server);
	keys_release_all(&server->keys);
	pointer_release_all(server);
	touch_cancel_all(server);
	window_drag_end(server);
}

void input_interrupt(struct server *server)
{
	server->epoch++;
	input_release_all(server);
	endpoint_broadcast(&server->endpoint, json_pack("{ss sI}", "event", "epoch", "epoch", server->epoch));
}

void input_handle_interrupt(struct request *request)
{
	input_interrupt(request->server);
	request_reply(request, json_pack("{sI}", "epoch", request->server->epoch));
}
