#ifndef HANDS_INPUT_EVENTS_H
#define HANDS_INPUT_EVENTS_H

#include "keymap.h"
#include "request.h"

/* An app that falls behind is disconnected once its socket is full, so a request's size is bounded. */
enum { MAX_INPUT_EVENTS = 64 };

enum input_type {
	INPUT_MOVE,
	INPUT_LEAVE,
	INPUT_BUTTON,
	INPUT_WHEEL,
	INPUT_KEY,
	INPUT_TEXT,
	INPUT_IME,
	INPUT_IDLE,
	INPUT_TOUCH,
	INPUT_TYPES
};

enum { MAX_FINGERS = 10 };
enum touch_phase { TOUCH_DOWN, TOUCH_MOVE, TOUCH_UP, TOUCH_PHASES };

struct input_step {
	enum input_type type;
	double x, y;
	json_int_t milliseconds;
	json_int_t surface; // the one that must be under the pointer or the finger, or 0
	int finger;
	enum touch_phase phase;
	uint32_t button;
	int down;
	int is_smooth; // the wheel stands for fingers on a touchpad
	xkb_keysym_t symbols[KEYMAP_MAX_SYMBOLS];
	size_t symbol_count;
	const char *commit, *preedit;
};

/* What events are checked against. */
struct input_devices {
	int width, height; // of the screen
	struct xkb_keymap *keymap;
	bool has_touch;
};

struct input_steps {
	struct input_step list[MAX_INPUT_EVENTS];
	size_t count;
};

/* These return false once they have refused the request. `steps` must be zeroed. */
bool input_parse(struct request *request, struct input_devices devices, struct input_steps *steps);
bool input_check_epoch(struct request *request, json_int_t epoch);

#endif
