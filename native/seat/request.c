#include "request.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "capture.h"
#include "clipboard.h"
#include "control.h"
#include "drag.h"
#include "events.h"
#include "input.h"
#include "menus.h"
#include "ping.h"
#include "surface.h"
#include "text.h"
#include "x11.h"

enum { PROTOCOL_VERSION = 1 };

void request_reply(struct request *request, json_t *result)
{
	/* Events first, so that a client knows the state in which its request ended. */
	server_settle(request->server);
	connection_send(request->connection,
	                json_pack("{sO so}", "id", request->id, "result", result ? result : json_object()));
}

bool request_fail(struct request *request, const char *code, const char *format, ...)
{
	char message[256];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	connection_send(request->connection, json_pack("{sO? s{ss so}}", "id", request->id, "error", "code", code,
	                                               "message", text_to_json(message)));
	return false;
}

bool request_unpack(struct request *request, json_t *value, const char *format, ...)
{
	json_error_t error;
	va_list arguments;
	va_start(arguments, format);
	int status = json_vunpack_ex(value, &error, 0, format, arguments);
	va_end(arguments);
	return status == 0 || request_fail(request, "bad_request", "%s", error.text);
}

static void handle_hello(struct request *request)
{
	struct server *server = request->server;
	json_int_t version;
	if (!request_unpack(request, request->params, "{sI}", "version", &version)) {
		return;
	}
	if (version != PROTOCOL_VERSION) {
		request_fail(request, "unsupported_version", "this seat speaks version %d", PROTOCOL_VERSION);
		return;
	}
	request_reply(request,
	              json_pack("{si ss s[ssssssssss] s{si si sf} sI sb sO}", "version", PROTOCOL_VERSION,
	                        "server", "hands-seat", "capabilities", "raise", "resize", "screen-input",
	                        "screen-capture", "x11", "clipboard", "drag", "ime", "menus", "person", "screen",
	                        "width", server->screen.width, "height", server->screen.height, "scale",
	                        server->scale, "epoch", server->epoch, "person", server->has_person, "windows",
	                        server->announced_windows));
	request->connection->greeted = true;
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
	request->window->kind->set_maximized(request->window, false);
	window_resize(request->window, width, height);
	request_reply(request, NULL);
}

static void handle_maximize(struct request *request)
{
	request->window->kind->set_maximized(request->window, true);
	request_reply(request, NULL);
}

/* What acts is refused while a person has the seat. */
enum { NEEDS_WINDOW = 1, ACTS = 2 };

static const struct method {
	const char *name;
	void (*handle)(struct request *request);
	int traits;
} METHODS[] = {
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
    {"x11", x11_handle, 0},
    {"menus", menus_handle, NEEDS_WINDOW},
    {"drag", drag_handle, 0},
    {"clipboardTypes", clipboard_handle_types, 0},
    {"clipboardRead", clipboard_handle_read, 0},
    {"clipboardWrite", clipboard_handle_write, 0},
    {"person", input_handle_person, 0},
    {"control", control_handle, 0},
    {"watch", control_handle_watch, 0},
};

static bool find_window(struct request *request, bool required)
{
	json_int_t id;
	if (!required && !json_object_get(request->params, "window")) {
		return true;
	}
	return request_unpack(request, request->params, "{sI}", "window", &id) &&
	       ((request->window = window_from_id(request->server, id)) ||
	        request_fail(request, "no_window", "there is no window %" JSON_INTEGER_FORMAT, id));
}

static void dispatch(struct request *request, const char *name)
{
	for (const struct method *method = METHODS; method < METHODS + sizeof(METHODS) / sizeof(*method);
	     method++) {
		if (strcmp(method->name, name) != 0) {
			continue;
		}
		if (!request->connection->greeted && method->handle != handle_hello) {
			request_fail(request, "no_hello", "the first request must be hello");
		} else if (method->traits & ACTS && request->server->has_person) {
			request_fail(request, "taken_over", "a person has taken over the seat");
		} else if (find_window(request, method->traits & NEEDS_WINDOW)) {
			method->handle(request);
		}
		return;
	}
	request_fail(request, "unknown_method", "there is no method \"%s\"", name);
}

void request_handle(struct connection *connection, const char *line, size_t size)
{
	struct request request = {.server = connection->server, .connection = connection};
	server_settle(request.server);
	json_error_t error;
	json_t *message = json_loadb(line, size, 0, &error);
	if (!message) {
		request_fail(&request, "bad_json", "%s", error.text);
		return;
	}
	json_t *id = json_object_get(message, "id");
	request.id = json_is_integer(id) ? id : NULL;
	json_t *no_params = request.params = json_object();
	json_int_t number;
	const char *method;
	if (request_unpack(&request, message, "{sI ss s?o}", "id", &number, "method", &method, "params",
	                   &request.params) &&
	    request_unpack(&request, request.params, "{}")) {
		dispatch(&request, method);
	}
	json_decref(no_params);
	json_decref(message);
}
