#ifndef HANDS_STAMPS_H
#define HANDS_STAMPS_H

/*
 * Finds the widgets that have changed. No toolkit announces every change, so a sweep compares a hash of what
 * each node is made from. It looks at the widgets that are in view or have shown a sign of a change. A full
 * sweep looks at all of them, in about a hundredth of the time that reading them over the bus takes.
 */

#include "geometry.h"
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
	/* On its surface. Only for a toolkit that gives no sign when a widget moves. */
	struct box box;
	bool has_box, has_own_surface;
};

typedef void (*widget_visitor)(void *widget, void *data);

/* What a sweep needs of a toolkit. */
struct stamper {
	/* Each sweep starts with this. From then on the toolkit calls `server_note_change`. */
	void (*visit_windows)(widget_visitor visit, void *data);
	/* Also visits those that are hidden, or have no node. */
	void (*visit_children)(void *widget, widget_visitor visit, void *data);
	void *(*parent)(void *widget);
	bool (*is_shown)(void *widget);
	/* `around` is the box of its parent. */
	struct stamp (*stamp)(void *widget, struct box around);
	/* Whether the stamp of that node's widget changes whenever the node does. */
	bool (*covers)(const struct node *node);
};

/* What may have changed of a widget. Each includes those before it. */
enum suspicion { UNSUSPECTED, ITSELF, ITS_CHILDREN, SURELY_CHANGED };

/* What one client's last sweep has found, by widget. It is empty when it is all zeros. */
struct stamps {
	struct stamp_entry *entries;
	size_t capacity, count;
	unsigned sweep;
	uint64_t windows; // a hash of which there are
	/* The app has done nothing since that could change a widget, so the next sweep has nothing to do. */
	bool is_current;
	/* The widgets are those of the last full sweep, so the next need not be one. */
	bool is_complete;
};

static inline uint64_t stamp_mix(uint64_t hash, uint64_t value)
{
	hash = (hash ^ value) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 32;
}

uint64_t stamp_mix_bytes(uint64_t hash, const void *bytes, size_t length);
/* The text may be NULL. */
uint64_t stamp_mix_text(uint64_t hash, const char *text);

/* Makes a sweep list the path once the widget has changed or gone. False if that cannot be done. */
bool stamps_track(struct stamps *stamps, const struct stamper *stamper, void *widget, const char *path);

/* The widget may be NULL. A sweep comes to it only if its ancestors have been noted too. */
void stamps_note_change(struct stamps *stamps, void *widget, enum suspicion suspicion);

/* Writes the paths of the tracked widgets that have changed since the last sweep, and stops tracking them. */
void stamps_sweep(struct stamps *stamps, const struct stamper *stamper, struct json *changed);

void stamps_clear(struct stamps *stamps);

#endif
