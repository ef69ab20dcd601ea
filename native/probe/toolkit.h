#ifndef HANDS_TOOLKIT_H
#define HANDS_TOOLKIT_H

#include "geometry.h"
#include "json.h"
#include "stamps.h"

enum { PATH_SIZE = 256, MAX_SUBJECTS = 3 };

struct server;

/* What a path on the accessibility bus stands for. It is valid only until the app's code runs again. */
struct node {
	void *accessible;
	/* Its own, or else the one that draws it. */
	void *widget;
	/* It is a cell, a tab or a page, and not the widget itself. */
	bool is_part;
	/* The objects whose properties are its own, the foremost first. */
	void *subjects[MAX_SUBJECTS];
};

enum input_kind { BUTTON_PRESS, BUTTON_RELEASE, KEY_PRESS, KEY_RELEASE };

/* An event that the toolkit has not yet passed to any widget. */
struct input {
	enum input_kind kind;
	unsigned button; // less than 32
	struct point point;
	/* The window or surface that it came to. NULL for a press that is only being planned. */
	void *source;
	/* Of a press: the toolkit has kept it to itself, as to close a popup, and only its release has come. */
	bool was_swallowed;
	/* Of a key: it will come again before any widget gets it, and the focus may have moved by then. */
	bool is_tentative;
};

/* What becomes of a press that is meant for a node. docs/probe.md explains each. */
enum hit_result { REACHES, PASSES_THROUGH, COVERED, BLOCKED, OUTSIDE, DISABLED, UNFOCUSED, GONE };

struct hit {
	enum hit_result result;
	/* The widget that gets the press, or the window that blocks it. */
	void *obstacle;
	/* The click can still be lost after the press, so its release is judged too. */
	bool needs_release;
	/* The release alone clicks it. */
	bool needs_no_press;
};

enum property_result { PROPERTY_READ, PROPERTY_MISSING, PROPERTY_HAS_NO_TEXT, PROPERTY_WITHHELD };

/* All but `start` run only on the thread of the toolkit's main loop. */
struct toolkit {
	const char *name;
	struct server *server;
	const struct stamper *stamper;
	/* False unless the app has loaded a version of the toolkit that the probe knows. */
	bool (*load)(void);
	/* Makes the main loop call `server_dispatch` whenever the file can be read. */
	void (*start)(int file);
	/* Begins to watch input, which it returns false for if it cannot. */
	bool (*watch_input)(void);
	/* Calls `server_finish_waits` once the main loop has nothing else to do. */
	void (*wait_for_idle)(void);

	bool (*find)(const char *path, struct node *node);
	/* Writes the members of the node's facts. */
	void (*describe)(const struct node *node, struct json *facts);
	/* Writes an element for each widget in that window which has an id but no node. */
	void (*list_named)(const struct node *window, struct json *list);
	/* Whether a field that hides its text lies in the widget. NULL where the tree always has such a field. */
	bool (*holds_password)(void *widget);
	bool (*is_a)(void *object, const char *class_name);
	/* Writes the value under that key. Without `allows_text`, it withholds a string. */
	enum property_result (*read_property)(void *object, const char *name, bool allows_text, struct json *json,
	                                      const char *key);

	struct hit (*judge_press)(const struct node *node, const struct input *press);
	struct hit (*judge_release)(const struct node *node, const struct input *release);
	struct hit (*judge_key)(const struct node *node, const struct input *key);
	/* Writes the members that name what lies in the node's way. */
	void (*describe_obstacle)(const struct node *node, void *obstacle, struct json *json);
};

extern const struct toolkit gtk3_toolkit, gtk4_toolkit, qt_toolkit;

#endif
