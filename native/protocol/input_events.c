#include "input_events.h"

#include <linux/input-event-codes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "text.h"

enum { MAX_NOTCHES = 100, MAX_IDLE_MS = 60000 };

/* Each takes milliseconds to compile, in which the compositor stands still. */
enum { MAX_KEYMAPS = 8 };

/* text-input-v3 sets this limit, as a Wayland message has at most 4096 bytes. */
enum { MAX_IME_BYTES = 4000 };

static const char *const EVENT_NAMES[INPUT_TYPES] = {"move", "leave", "button", "wheel", "key",
                                                     "text", "ime",   "idle",   "touch"};

static const char *const PHASE_NAMES[TOUCH_PHASES] = {"down", "move", "up"};

enum { BUTTONS = 5 };
/* In the order of their evdev codes. */
static const char *const BUTTON_NAMES[BUTTONS] = {"left", "right", "middle", "back", "forward"};

struct parser {
	struct request *request;
	struct input_devices devices;
	double notches;
};

static int index_of(const char *name, const char *const *names, int count)
{
	while (--count >= 0 && strcmp(names[count], name) != 0) {
	}
	return count;
}

static bool parse_move(struct parser *parser, json_t *json, struct input_step *event)
{
	struct request *request = parser->request;
	struct input_devices *screen = &parser->devices;
	return request_unpack(request, json, "{sF sF}", "x", &event->x, "y", &event->y) &&
	       ((event->x >= 0 && event->y >= 0 && event->x < screen->width && event->y < screen->height) ||
	        request_fail(request, "bad_request", "the point %g,%g is outside the %dx%d screen", event->x,
	                     event->y, screen->width, screen->height));
}

static bool parse_button(struct parser *parser, json_t *json, struct input_step *event)
{
	struct request *request = parser->request;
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

static bool parse_wheel(struct parser *parser, json_t *json, struct input_step *event)
{
	struct request *request = parser->request;
	return request_unpack(request, json, "{sF sF s?b}", "x", &event->x, "y", &event->y, "smooth",
	                      &event->is_smooth) &&
	       ((parser->notches += fmax(fabs(event->x), fabs(event->y))) <= MAX_NOTCHES ||
	        request_fail(request, "bad_request", "a request turns the wheel by at most %d notches",
	                     MAX_NOTCHES));
}

static bool add_character(struct request *request, struct input_step *event, uint32_t character)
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

/* What the key with an XKB name such as "<AD01>" gives, or 0. */
static xkb_keysym_t symbol_of_key(struct xkb_keymap *keymap, const char *name)
{
	char bare[5];
	return sscanf(name, "<%4[A-Z0-9]>", bare) == 1
	           ? keymap_symbol_at(keymap, xkb_keymap_key_by_name(keymap, bare), 0)
	           : 0;
}

static bool parse_key(struct parser *parser, json_t *json, struct input_step *event)
{
	struct request *request = parser->request;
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
		event->symbols[0] = symbol_of_key(parser->devices.keymap, name);
		return event->symbols[0] || request_fail(request, "bad_request", "there is no key \"%s\"", name);
	}
	/* xkbcommon also reads numbers as keysyms, and not every number can be put in a keymap. */
	event->symbols[0] = character == '0' ? 0 : xkb_keysym_from_name(name, XKB_KEYSYM_NO_FLAGS);
	return (event->symbols[0] && event->symbols[0] != XKB_KEY_VoidSymbol) ||
	       request_fail(request, "bad_request", "there is no key \"%s\"", name);
}

static bool parse_text(struct parser *parser, json_t *json, struct input_step *event)
{
	struct request *request = parser->request;
	const char *text;
	bool valid = request_unpack(request, json, "{ss}", "text", &text);
	while (valid && *text) {
		valid = add_character(request, event, text_next(&text));
	}
	return valid;
}

static bool parse_ime(struct parser *parser, json_t *json, struct input_step *event)
{
	struct request *request = parser->request;
	return request_unpack(request, json, "{ss ss}", "commit", &event->commit, "preedit", &event->preedit) &&
	       ((strlen(event->commit) <= MAX_IME_BYTES && strlen(event->preedit) <= MAX_IME_BYTES) ||
	        request_fail(request, "bad_request", "an input method's text has at most %d bytes",
	                     MAX_IME_BYTES));
}

static bool parse_idle(struct parser *parser, json_t *json, struct input_step *event)
{
	struct request *request = parser->request;
	return request_unpack(request, json, "{sI}", "ms", &event->milliseconds) &&
	       (is_within(event->milliseconds, 0, MAX_IDLE_MS) ||
	        request_fail(request, "bad_request", "an idle event lasts from 0 to %d ms", MAX_IDLE_MS));
}

static bool parse_touch(struct parser *parser, json_t *json, struct input_step *event)
{
	struct request *request = parser->request;
	const char *name;
	json_int_t finger;
	if (!parser->devices.has_touch) {
		return request_fail(request, "unsupported", "this seat has no touch screen");
	}
	if (!request_unpack(request, json, "{ss sI s?I}", "phase", &name, "finger", &finger, "surface",
	                    &event->surface)) {
		return false;
	}
	int phase = index_of(name, PHASE_NAMES, TOUCH_PHASES);
	if (phase < 0 || !is_within(finger, 0, MAX_FINGERS - 1)) {
		return request_fail(request, "bad_request", "a touch is down, move or up, of a finger from 0 to %d",
		                    MAX_FINGERS - 1);
	}
	event->phase = phase;
	event->finger = finger;
	return phase == TOUCH_UP || parse_move(parser, json, event);
}

static bool parse_event(struct parser *parser, json_t *json, struct input_step *event)
{
	struct request *request = parser->request;
	static bool (*const PARSERS[INPUT_TYPES])(struct parser *, json_t *, struct input_step *) = {
	    [INPUT_MOVE] = parse_move, [INPUT_BUTTON] = parse_button, [INPUT_WHEEL] = parse_wheel,
	    [INPUT_KEY] = parse_key,   [INPUT_TEXT] = parse_text,     [INPUT_IME] = parse_ime,
	    [INPUT_IDLE] = parse_idle, [INPUT_TOUCH] = parse_touch,
	};
	const char *name;
	if (!request_unpack(request, json, "{ss}", "type", &name)) {
		return false;
	}
	int type = index_of(name, EVENT_NAMES, INPUT_TYPES);
	if (type < 0) {
		return request_fail(request, "bad_request", "there is no event \"%s\"", name);
	}
	event->type = type;
	return !PARSERS[type] || PARSERS[type](parser, json, event);
}

bool input_parse(struct request *request, struct input_devices devices, struct input_steps *steps)
{
	json_t *list = json_object_get(request->params, "events"), *json;
	if (!json_is_array(list) || json_array_size(list) > MAX_INPUT_EVENTS) {
		return request_fail(request, "bad_request", "events must be a list of at most %d", MAX_INPUT_EVENTS);
	}
	struct parser parser = {.request = request, .devices = devices};
	size_t keymaps = 0;
	json_array_foreach (list, steps->count, json) {
		struct input_step *step = &steps->list[steps->count];
		if (!parse_event(&parser, json, step)) {
			return false;
		}
		keymaps += (step->down || step->type == INPUT_TEXT) &&
		           !keymap_has_all(devices.keymap, step->symbols, step->symbol_count);
	}
	return keymaps <= MAX_KEYMAPS ||
	       request_fail(request, "bad_request", "at most %d events may need symbols that the layout lacks",
	                    MAX_KEYMAPS);
}

bool input_check_epoch(struct request *request, json_int_t epoch)
{
	json_int_t given;
	return request_unpack(request, request->params, "{sI}", "epoch", &given) &&
	       (given == epoch ||
	        request_fail(request, "stale_epoch", "input was interrupted after this request was made"));
}
