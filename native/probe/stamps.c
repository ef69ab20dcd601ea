#include "stamps.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

/* The widget may have been freed, so it is only compared. */
struct stamp_entry {
	void *widget;
	/* Hashes of its stamp, of which children it has, of what those hand up, and of what it hands up. */
	uint64_t own, members, from_children, handed_up;
	char *path;     // NULL unless it is tracked
	unsigned sweep; // the last that has stamped it
	enum suspicion suspicion;
	/* A widget inside it has been tracked, so a sweep enters it even while it is hidden. */
	bool is_entered;
	/* No sweep has been all through it, but it was hidden when it was tracked. If it still is, that is no
	 * change. */
	bool is_newly_hidden;
};

uint64_t stamp_mix_bytes(uint64_t hash, const void *bytes, size_t length)
{
	for (size_t start = 0; start < length; start += sizeof hash) {
		uint64_t word = 0;
		if (length - start >= sizeof word) {
			memcpy(&word, (const char *)bytes + start, sizeof word);
		} else {
			for (size_t index = start; index < length; index++) {
				word = word << 8 | ((const unsigned char *)bytes)[index];
			}
		}
		hash = stamp_mix(hash, word);
	}
	return stamp_mix(hash, length);
}

uint64_t stamp_mix_text(uint64_t hash, const char *text)
{
	return stamp_mix_bytes(hash, text, text ? strlen(text) : 0);
}

/* The widget's entry, or the free one that would be its. */
static struct stamp_entry *slot_of(const struct stamps *stamps, void *widget)
{
	size_t index = stamp_mix(0, (uintptr_t)widget) & (stamps->capacity - 1);
	while (stamps->entries[index].widget && stamps->entries[index].widget != widget) {
		index = (index + 1) & (stamps->capacity - 1);
	}
	return &stamps->entries[index];
}

static bool rehash(struct stamps *stamps, size_t capacity)
{
	struct stamps fresh = *stamps;
	fresh.entries = calloc(capacity, sizeof *fresh.entries);
	fresh.capacity = capacity;
	fresh.count = 0;
	if (!fresh.entries) {
		return false;
	}
	for (struct stamp_entry *entry = stamps->entries; fresh.count < stamps->count; entry++) {
		if (entry->widget) {
			*slot_of(&fresh, entry->widget) = *entry;
			fresh.count++;
		}
	}
	free(stamps->entries);
	*stamps = fresh;
	return true;
}

/* Valid until the next call. NULL if there is no memory for it. */
static struct stamp_entry *entry_of(struct stamps *stamps, void *widget)
{
	if (2 * stamps->count >= stamps->capacity &&
	    !rehash(stamps, stamps->capacity ? 2 * stamps->capacity : FIRST_CAPACITY)) {
		return NULL;
	}
	struct stamp_entry *entry = slot_of(stamps, widget);
	if (!entry->widget) {
		*entry = (struct stamp_entry){.widget = widget};
		stamps->count++;
	}
	return entry;
}

bool stamps_track(struct stamps *stamps, const struct stamper *stamper, void *widget, const char *path)
{
	struct stamp_entry *entry;
	for (void *each = widget; each; each = stamper->parent(each)) {
		if (!(entry = entry_of(stamps, each))) {
			return false;
		}
		if (!entry->sweep || (each != widget && !entry->is_entered)) {
			entry->is_newly_hidden = !stamper->is_shown(each);
			stamps->is_current &= entry->sweep && !entry->is_newly_hidden;
			stamps->is_complete &= entry->sweep && !entry->is_newly_hidden;
		}
		entry->is_entered |= each != widget;
	}
	entry = slot_of(stamps, widget);
	// Another path is that of a widget which had this address, and which the next sweep has yet to list.
	if (!entry->path) {
		entry->path = strdup(path);
	}
	return entry->path && strcmp(entry->path, path) == 0;
}

void stamps_note_change(struct stamps *stamps, void *widget, enum suspicion suspicion)
{
	struct stamp_entry *entry = widget && stamps->count > 0 ? slot_of(stamps, widget) : NULL;
	stamps->is_current = false;
	if (entry && entry->widget && entry->suspicion < suspicion) {
		entry->suspicion = suspicion;
	}
}

struct sweep {
	struct stamps *stamps;
	const struct stamper *stamper;
	struct json *changed;
	bool is_full;
	size_t visits;
};

/* A widget whose children are being visited. */
struct level {
	struct sweep *sweep;
	struct box box, view;
	/* Otherwise only the suspected ones are stamped. */
	bool stamps_all;
	uint64_t handed_down, members, from_children;
	/* A change of a child that is not tracked counts as its own: the child may be new, or a part of its node.
	 */
	bool has_changed;
	/* It or a descendant has no size yet. Nothing tells when it gets one. */
	bool awaits_layout;
};

static void list(struct stamp_entry *entry, struct json *changed)
{
	if (entry->path) {
		json_string(changed, NULL, entry->path);
		free(entry->path);
		entry->path = NULL;
	}
}

static void visit(void *widget, void *data);

static struct level visit_children(void *widget, const struct stamp *stamp, const struct stamp_entry *last,
                                   bool is_different, const struct level *above)
{
	struct sweep *sweep = above->sweep;
	struct level level = {sweep, stamp->box, stamp->has_own_surface ? stamp->box : above->view};
	bool is_in_view = stamp->has_box && !box_is_empty(box_intersect(stamp->box, level.view));
	level.handed_down = stamp_mix(above->handed_down, stamp->handed_down);
	level.stamps_all = sweep->is_full || is_different || is_in_view || last->suspicion >= ITS_CHILDREN;
	level.awaits_layout = stamp->has_box && (stamp->box.width <= 1 || stamp->box.height <= 1);
	if (!level.stamps_all && last->suspicion == UNSUSPECTED) {
		level.members = last->members;
		level.from_children = last->from_children;
	} else if (stamp->is_shown || last->is_entered) {
		sweep->stamper->visit_children(widget, visit, &level);
	}
	return level;
}

static void restamp(void *widget, struct stamp_entry last, struct level *above)
{
	struct sweep *sweep = above->sweep;
	struct stamp stamp = sweep->stamper->stamp(widget, above->box);
	uint64_t own = stamp_mix(stamp_mix(above->handed_down, stamp.handed_down), stamp.own + stamp.is_shown);
	bool is_different = own != last.own || last.suspicion == SURELY_CHANGED;
	struct level level = visit_children(widget, &stamp, &last, is_different, above);
	// The table may have grown.
	struct stamp_entry *entry = slot_of(sweep->stamps, widget);
	bool has_changed = is_different || level.has_changed || level.members != last.members ||
	                   level.from_children != last.from_children;
	if (has_changed && !(last.is_newly_hidden && !stamp.is_shown)) {
		above->has_changed |= !entry->path;
		list(entry, sweep->changed);
	}
	// Only a full sweep finds the widgets that have gone.
	sweep->stamps->is_complete &= sweep->is_full || level.members == last.members;
	sweep->visits += last.sweep != sweep->stamps->sweep;
	above->awaits_layout |= level.awaits_layout;
	*entry = (struct stamp_entry){widget,
	                              own,
	                              level.members,
	                              level.from_children,
	                              stamp.handed_up + stamp.is_shown,
	                              entry->path,
	                              sweep->stamps->sweep,
	                              level.awaits_layout ? ITSELF : UNSUSPECTED,
	                              last.is_entered};
}

static void visit(void *widget, void *data)
{
	struct level *above = data;
	struct stamps *stamps = above->sweep->stamps;
	struct stamp_entry *entry = entry_of(stamps, widget);
	if (!entry) {
		above->has_changed = true;
		return;
	}
	if (above->stamps_all || !entry->sweep || entry->suspicion != UNSUSPECTED) {
		restamp(widget, *entry, above);
		entry = slot_of(stamps, widget);
	}
	above->members = stamp_mix(above->members, (uintptr_t)widget);
	above->from_children = stamp_mix(above->from_children, entry->handed_up);
}

/* The entries after a removed one are put in anew, since a search for them may have passed through it. */
static void drop_unvisited(struct stamps *stamps, struct json *changed)
{
	size_t mask = stamps->capacity - 1, start = 0;
	while (stamps->entries[start].widget) {
		start++;
	}
	for (size_t index = (start + 1) & mask; index != start; index = (index + 1) & mask) {
		struct stamp_entry entry = stamps->entries[index];
		stamps->entries[index] = (struct stamp_entry){0};
		if (entry.widget && entry.sweep == stamps->sweep) {
			*slot_of(stamps, entry.widget) = entry;
		} else if (entry.widget) {
			list(&entry, changed);
			stamps->count--;
		}
	}
}

static void sweep_windows(struct stamps *stamps, const struct stamper *stamper, struct json *changed)
{
	struct sweep sweep = {stamps, stamper, changed, !stamps->is_complete};
	struct level level = {.sweep = &sweep, .stamps_all = true};
	stamps->sweep++;
	stamps->is_complete = true;
	stamper->visit_windows(visit, &level);
	stamps->is_complete &= sweep.is_full || level.members == stamps->windows;
	stamps->windows = level.members;
	if (sweep.is_full && sweep.visits < stamps->count) {
		drop_unvisited(stamps, changed);
	}
}

void stamps_sweep(struct stamps *stamps, const struct stamper *stamper, struct json *changed)
{
	if (!stamps->is_current) {
		stamps->is_current = true;
		sweep_windows(stamps, stamper, changed);
	}
	if (!stamps->is_complete) {
		sweep_windows(stamps, stamper, changed);
	}
}

void stamps_clear(struct stamps *stamps)
{
	for (size_t index = 0; index < stamps->capacity; index++) {
		free(stamps->entries[index].path);
	}
	free(stamps->entries);
	*stamps = (struct stamps){0};
}
