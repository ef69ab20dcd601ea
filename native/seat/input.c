#include "input.h"

#include <linux/input-event-codes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "control.h"
#include "drag.h"
#include "ime.h"
#include "keyboard.h"
#include "pointer.h"
#include "surface.h"
#include "text.h"

/* An app that falls behind is disconnected once its socket is full, so a request's size is bounded. */
enum { MAX_EVENTS = 64, MAX_NOTCHES = 100, MAX_IDLE_MS = 60000 };

/* text-input-v3 sets this limit, as a Wayland message has at most 4096 bytes. */
enum { MAX_IME_BYTES = 4000 };

enum event_type { MOVE, LEAVE, BUTTON, WHEEL, KEY, TEXT, IME, IDLE, EVENT_TYPES };
static const char *const EVENT_NAMES[EVENT_TYPES] = {"move", "leave", "button", "wheel",
                                                     "key",  "text",  "ime",    "idle"};

enum { BUTTONS = 5 };
/* In the order of their evdev codes. */
static const char *const BUTTON_NAMES[BUTTONS] = {"left", "right", "middle", "back", "forward"};

struct event {
	enum event_type type;
	double x, y;
	json_int_t milliseconds;
	json_int_t surface; // the one that must be under the pointer, or 0
	uint32_t button;
	int down;
	xkb_keysym_t symbols[KEYMAP_MAX_SYMBOLS];
	size_t symbol_count;
	const char *commit, *preedit;
};

static int index_of(const char *name, const char *const *names, int count)
{
	while (--count >= 0 && strcmp(names[count], name) != 0) {
	}
	return count;
}

static bool parse_move(struct request *request, json_t *json, struct event *event)
{
	struct wlr_box *screen = &request->server->screen;
	return request_unpack(request, json, "{sF sF}", "x", &event->x, "y", &event->y) &&
	       ((event->x >= 0 && event->y >= 0 && event->x < screen->width && event->y < screen->height) ||
	        request_fail(request, "bad_request", "the point %g,%g is outside the %dx%d screen", event->x,
	                     event->y, screen->width, screen->height));
}

static bool parse_button(struct request *request, json_t *json, struct event *event)
{
	const char *name;
	if (!request_unpack(request, json, "{ss sb s?I}", "button", &name, "down", &event->down, "surface",
	                    &event->surface)) {
		return false;
	}
	int index = index_of(name, BUTTON_NAMES, BUTTONS);
	event->button = BTN_LEFT + index;
	return index >= 0 || request_fail(request, "bad_request", "there is no button \"%s\"", name);
}

static bool is_within(json_int_t value, json_int_t low, json_int_t high)
{
	return value >= low && value <= high;
}

static bool parse_wheel(struct request *request, json_t *json, struct event *event)
{
	return request_unpack(request, json, "{sF sF}", "x", &event->x, "y", &event->y) &&
	       ((fabs(event->x) <= MAX_NOTCHES && fabs(event->y) <= MAX_NOTCHES) ||
	        request_fail(request, "bad_request", "a wheel event has at most %d notches", MAX_NOTCHES));
}

static bool add_character(struct request *request, struct event *event, uint32_t character)
{
	bool is_control = character < 0x20 || is_within(character, 0x7f, 0x9f);
	if (is_control && character != '\n' && character != '\t') {
		return request_fail(request, "bad_request", "the control character U+%04X cannot be typed",
		                    character);
	}
	if (event->symbol_count == KEYMAP_MAX_SYMBOLS) {
		return request_fail(request, "bad_request", "a text event has at most %d characters",
		                    KEYMAP_MAX_SYMBOLS);
	}
	event->symbols[event->symbol_count++] = keymap_symbol_for(character);
	return true;
}

static bool parse_key(struct request *request, json_t *json, struct event *event)
{
	const char *name;
	if (!request_unpack(request, json, "{ss sb}", "key", &name, "down", &event->down)) {
		return false;
	}
	const char *rest = name;
	uint32_t character = *name ? text_next(&rest) : 0;
	if (character && !*rest) {
		return add_character(request, event, character);
	}
	if (character == '<') {
		event->symbols[0] = keyboard_symbol_of(request->server, name);
		return event->symbols[0] || request_fail(request, "bad_request", "there is no key \"%s\"", name);
	}
	/* xkbcommon also reads numbers as keysyms, and not every number can be put in a keymap. */
	event->symbols[0] = character == '0' ? 0 : xkb_keysym_from_name(name, XKB_KEYSYM_NO_FLAGS);
	return (event->symbols[0] && event->symbols[0] != XKB_KEY_VoidSymbol) ||
	       request_fail(request, "bad_request", "there is no key \"%s\"", name);
}

static bool parse_text(struct request *request, json_t *json, struct event *event)
{
	const char *text;
	bool valid = request_unpack(request, json, "{ss}", "text", &text);
	while (valid && *text) {
		valid = add_character(request, event, text_next(&text));
	}
	return valid;
}

static bool parse_ime(struct request *request, json_t *json, struct event *event)
{
	return request_unpack(request, json, "{ss ss}", "commit", &event->commit, "preedit", &event->preedit) &&
	       ((strlen(event->commit) <= MAX_IME_BYTES && strlen(event->preedit) <= MAX_IME_BYTES) ||
	        request_fail(request, "bad_request", "an input method's text has at most %d bytes",
	                     MAX_IME_BYTES));
}

static bool parse_idle(struct request *request, json_t *json, struct event *event)
{
	return request_unpack(request, json, "{sI}", "ms", &event->milliseconds) &&
	       (is_within(event->milliseconds, 0, MAX_IDLE_MS) ||
	        request_fail(request, "bad_request", "an idle event lasts from 0 to %d ms", MAX_IDLE_MS));
}

static bool parse_event(struct request *request, json_t *json, struct event *event)
{
	static bool (*const PARSERS[EVENT_TYPES])(struct request *, json_t *, struct event *) = {
	    [MOVE] = parse_move, [BUTTON] = parse_button, [WHEEL] = parse_wheel, [KEY] = parse_key,
	    [TEXT] = parse_text, [IME] = parse_ime,       [IDLE] = parse_idle,
	};
	const char *name;
	if (!request_unpack(request, json, "{ss}", "type", &name)) {
		return false;
	}
	int type = index_of(name, EVENT_NAMES, EVENT_TYPES);
	if (type < 0) {
		return request_fail(request, "bad_request", "there is no event \"%s\"", name);
	}
	event->type = type;
	return !PARSERS[type] || PARSERS[type](request, json, event);
}

static bool deliver(struct request *request, struct event *event)
{
	struct server *server = request->server;
	if ((event->type == KEY && event->down) || event->type == TEXT) {
		struct wlr_surface *focus = server->seat->keyboard_state.focused_surface;
		if (!focus || (request->window && focus != request->window->kind->surface(request->window))) {
			return request_fail(request, "no_focus", "no window has the keyboard focus");
		}
	}
	switch (event->type) {
	case MOVE:
		pointer_move(server, event->x, event->y);
		if (!server->has_person) {
			control_announce_pointer(server, json_pack("{sf sf}", "x", event->x, "y", event->y));
		}
		break;
	case LEAVE:
		pointer_leave(server);
		control_announce_pointer(server, NULL);
		break;
	case BUTTON:
		if (event->surface && event->surface != surface_id(server->seat->pointer_state.focused_surface)) {
			return request_fail(request, "wrong_target", "another surface is under the pointer");
		}
		pointer_button(server, event->button, event->down);
		break;
	case WHEEL:
		pointer_wheel(server, event->x, event->y);
		break;
	case KEY:
		keyboard_key(server, event->symbols[0], event->down);
		break;
	case TEXT:
		keyboard_type(server, event->symbols, event->symbol_count);
		break;
	case IME:
		return ime_send(server, event->commit, event->preedit) ||
		       request_fail(request, "no_text_input", "the focus is in no field that takes an input method");
	default:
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

/* The number of events, or -1 once the request has been refused. */
static int parse_events(struct request *request, struct event *events)
{
	json_t *list = json_object_get(request->params, "events"), *json;
	if (!json_is_array(list) || json_array_size(list) > MAX_EVENTS) {
		request_fail(request, "bad_request", "events must be a list of at most %d", MAX_EVENTS);
		return -1;
	}
	size_t index;
	json_array_foreach (list, index, json) {
		if (!parse_event(request, json, &events[index])) {
			return -1;
		}
	}
	return json_array_size(list);
}

static void deliver_all(struct request *request, struct event *events, int count)
{
	request->server->input_owner = request->connection;
	if (request->window) {
		input_focus(request->window);
	}
	for (int index = 0; index < count; index++) {
		if (!deliver(request, &events[index])) {
			return;
		}
	}
	request_reply(request, NULL);
}

void input_handle(struct request *request)
{
	json_int_t epoch;
	struct event events[MAX_EVENTS] = {0};
	int count = request_unpack(request, request->params, "{sI}", "epoch", &epoch)
	                ? parse_events(request, events)
	                : -1;
	if (count >= 0 && epoch != request->server->epoch) {
		request_fail(request, "stale_epoch", "input was interrupted after this request was made");
	} else if (count >= 0) {
		deliver_all(request, events, count);
	}
}

void input_handle_person(struct request *request)
{
	struct server *server = request->server;
	struct event events[MAX_EVENTS] = {0};
	int count = parse_events(request, events);
	if (count < 0) {
		return;
	}
	for (int index = 0; index < count && !request->connection->diverts; index++) {
		if (events[index].down || events[index].type == TEXT || events[index].type == IME) {
			control_give(server, true);
		}
	}
	struct connection *connection;
	wl_list_for_each (connection, &server->connections, link) {
		if (server->has_person && connection->diverts && !request->connection->diverts) {
			connection_send(connection, json_pack("{ss sO}", "event", "person", "events",
			                                      json_object_get(request->params, "events")));
			count = 0;
		}
	}
	if (server->has_person && count > 0) {
		deliver_all(request, events, count);
	} else {
		request_reply(request, NULL);
	}
}

void input_release_all(struct server *server)
{
	server->input_owner = NULL;
	drag_cancel(server);
	keyboard_release_all(server);
	pointer_release_all(server);
}

void input_interrupt(struct server *server)
{
	server->epoch++;
	input_release_all(server);
	connections_broadcast(server, json_pack("{ss sI}", "event", "epoch", "epoch", server->epoch));
}

void input_handle_interrupt(struct request *request)
{
	input_interrupt(request->server);
	request_reply(request, json_pack("{sI}", "epoch", request->server->epoch));
}
