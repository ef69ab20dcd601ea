#include "methods.h"

#include "capture.h"
#include "clipboard.h"
#include "control.h"
#include "drag.h"
#include "events.h"
#include "input.h"
#include "menus.h"
#include "ping.h"
#include "surface.h"
#include "x11.h"

static void handle_hello(struct request *request)
{
	struct server *server = request->server;
	json_t *capabilities =
	    json_pack("[sssssssssss s*]", "resize", "arrange", "screen-input", "screen-capture", "x11",
	              "clipboard", "drag", "drop", "ime", "menus", "person", server->has_touch ? "touch" : NULL);
	request_reply(request, json_pack("{si ss so s{si si sf} sI sb sO}", "version", PROTOCOL_VERSION, "server",
	                                 "hands-seat", "capabilities", capabilities, "screen", "width",
	                                 server->screen.width, "height", server->screen.height, "scale",
	                                 server->scale, "epoch", server->epoch, "person", server->has_person,
	                                 "windows", server->announced_windows));
}

static void handle_windows(struct request *request)
{
	request_reply(request, json_pack("{sO}", "windows", request->server->announced_windows));
}

static void handle_hit_test(struct request *request)
{
	double x, y;
	if (request_unpack(request, request->params, "{sF sF}", "x", &x, "y", &y)) {
		struct hit hit = windows_hit_test(request->server, request->window, x, y);
		request_reply(request, json_pack("{so so}", "window", id_to_json(hit.window ? hit.window->id : 0),
		                                 "surface", id_to_json(surface_id(hit.surface))));
	}
}

static void handle_activate(struct request *request)
{
	input_focus(request->window);
	request_reply(request, NULL);
}

static void handle_close(struct request *request)
{
	request->window->kind->close(request->window);
	request_reply(request, NULL);
}

static void handle_resize(struct request *request)
{
	json_int_t width, height;
	struct wlr_box *screen = &request->server->screen;
	if (!request_unpack(request, request->params, "{sI sI}", "width", &width, "height", &height)) {
		return;
	}
	if (width < 1 || height < 1 || width > screen->width || height > screen->height) {
		request_fail(request, "bad_request", "a window's size must be from 1x1 to the screen's %dx%d",
		             screen->width, screen->height);
		return;
	}
	window_set_state(request->window, false, false);
	window_resize(request->window, width, height);
	request_reply(request, NULL);
}

static void handle_maximize(struct request *request)
{
	input_focus(request->window);
	window_set_state(request->window, true, false);
	request_reply(request, NULL);
}

static void handle_fullscreen(struct request *request)
{
	input_focus(request->window);
	window_set_state(request->window, request->window->maximized, true);
	request_reply(request, NULL);
}

static void handle_minimize(struct request *request)
{
	window_minimize(request->window);
	request_reply(request, NULL);
}

static void handle_restore(struct request *request)
{
	struct window *window = request->window;
	if (!window_is_minimized(window)) {
		window_set_state(window, false, false);
	}
	input_focus(window);
	request_reply(request, NULL);
}

static void handle_move(struct request *request)
{
	struct wlr_box *screen = &request->server->screen;
	json_int_t x, y;
	if (!request_unpack(request, request->params, "{sI sI}", "x", &x, "y", &y)) {
		return;
	}
	if (x < 0 || y < 0 || x >= screen->width || y >= screen->height) {
		request_fail(request, "bad_request", "a window's corner must be on the %dx%d screen", screen->width,
		             screen->height);
		return;
	}
	window_set_state(request->window, false, false);
	request->window->kind->set_position(request->window, x, y);
	request_reply(request, NULL);
}

static const struct method METHODS[] = {
    {"hello", handle_hello, 0},
    {"windows", handle_windows, 0},
    {"hitTest", handle_hit_test, 0},
    {"input", input_handle, ACTS},
    {"capture", capture_handle, 0},
    {"interrupt", input_handle_interrupt, ACTS},
    {"ping", ping_handle, NEEDS_WINDOW},
    {"activate", handle_activate, NEEDS_WINDOW | ACTS},
    {"close", handle_close, NEEDS_WINDOW | ACTS},
    {"resize", handle_resize, NEEDS_WINDOW | ACTS},
    {"maximize", handle_maximize, NEEDS_WINDOW | ACTS},
    {"fullscreen", handle_fullscreen, NEEDS_WINDOW | ACTS},
    {"minimize", handle_minimize, NEEDS_WINDOW | ACTS},
    {"restore", handle_restore, NEEDS_WINDOW | ACTS},
    {"move", handle_move, NEEDS_WINDOW | ACTS},
    {"x11", x11_handle, 0},
    {"menus", menus_handle, NEEDS_WINDOW},
    {"drag", drag_handle, 0},
    {"startDrag", drag_handle_start, ACTS},
    {"clipboardTypes", clipboard_handle_types, 0},
    {"clipboardRead", clipboard_handle_read, 0},
    {"clipboardWrite", clipboard_handle_write, 0},
    {"person", input_handle_person, 0},
    {"control", control_handle, 0},
    {"watch", control_handle_watch, 0},
    {"claim", NULL, 0},
    {"release", NULL, 0},
    {0},
};

static const char *why_taken_over(struct server *server)
{
	return server->has_person ? "a person has taken over the seat" : NULL;
}

static void forget(struct connection *connection)
{
	struct server *server = connection->endpoint->server;
	pings_forget(connection);
	if (server->input_owner == connection) {
		input_release_all(server);
	}
}

const struct service SEAT_SERVICE = {METHODS, server_settle, window_from_id, why_taken_over, forget};
