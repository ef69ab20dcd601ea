#ifndef HANDS_STAMPS_H
#define HANDS_STAMPS_H

/*
 * Finds the widgets that have changed. No toolkit announces every change, so each sweep goes through all the
 * widgets, and compares a hash of what their nodes are made from. That takes a few hundredths of the time
 * that reading them over the bus does.
 */

#include "json.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct node;

struct stamp {
	/* Of all that its node tells, but for its children. */
	uint64_t own;
	/* Of what its descendants depend on, such as its place, and of what its parent does. */
	uint64_t handed_down, handed_up;
	bool is_shown;
};

typedef void (*widget_visitor)(void *widget, void *data);

/* What a sweep needs of a toolkit. */
struct stamper {
	/* Makes the toolkit call `server_note_change` from now on. It may be called again. */
	void (*watch)(void);
	/* Each sweep starts with this. */
	void (*visit_windows)(widget_visitor visit, void *data);
	/* Also visits those that are hidden, or have no node. */
	void (*visit_children)(void *widget, widget_visitor visit, void *data);
	void *(*parent)(void *widget);
	bool (*is_shown)(void *widget);
	struct stamp (*stamp)(void *widget);
	/* Whether the stamp of that node's widget changes whenever the node does. */
	bool (*covers)(const struct node *node);
};

/* What one client's last sweep has found, by widget. It is empty when it is all zeros. */
struct stamps {
	struct stamp_entry *entries;
	size_t capacity, count;
	unsigned sweep;
	/* The app has done nothing since that could change a widget, so the next sweep has nothing to do. */
	bool is_current;
};

static inline uint64_t stamp_mix(uint64_t hash, uint64_t value)
{
	hash = (hash ^ value) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 32;
}

uint64_t stamp_mix_bytes(uint64_t hash, const void *bytes, size_t length);
/* The text may be NULL. */
uint64_t stamp_mix_text(uint64_t hash, const char *text);

/* Makes a sweep list the path once the widget has changed or gone. False if there is no memory for that. */
bool stamps_track(struct stamps *stamps, const struct stamper *stamper, void *widget, const char *path);

/* Makes the next sweep look at all the widgets, and count that one, unless it is NULL, as changed. */
void stamps_note_change(struct stamps *stamps, void *widget);

/* Writes the paths of the tracked widgets that have changed since the last sweep, and stops tracking them. */
void stamps_sweep(struct stamps *stamps, const struct stamper *stamper, struct json *changed);

void stamps_clear(struct stamps *stamps);

#endif
