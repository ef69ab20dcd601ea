#include "stamps.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

/* The widget may have been freed, so it is only compared. */
struct stamp_entry {
	void *widget;
	uint64_t hash;
	char *path; // NULL unless it is tracked
	unsigned sweep;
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
	struct stamps fresh = {calloc(capacity, sizeof *fresh.entries), capacity, 0, stamps->sweep,
	                       stamps->is_current};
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
		if (entry->sweep != stamps->sweep || (each != widget && !entry->is_entered)) {
			entry->is_newly_hidden = !stamper->is_shown(each);
		}
		stamps->is_current &= entry->sweep == stamps->sweep;
		entry->is_entered |= each != widget;
	}
	entry = slot_of(stamps, widget);
	// Another path is that of a widget which had this address, and which the next sweep has yet to list.
	if (!entry->path) {
		entry->path = strdup(path);
	}
	return entry->path && strcmp(entry->path, path) == 0;
}

void stamps_note_change(struct stamps *stamps, void *widget)
{
	stamps->is_current = false;
	if (widget && stamps->count > 0) {
		slot_of(stamps, widget)->hash = 0;
	}
}

struct sweep {
	struct stamps *stamps;
	const struct stamper *stamper;
	struct json *changed;
	size_t visits;
};

/* A widget whose children are being visited. */
struct level {
	struct sweep *sweep;
	uint64_t handed_down, children;
	/* A change of a child that is not tracked counts as its own: the child may be new, or a part of its node.
	 */
	bool has_changed;
};

static void list(struct stamp_entry *entry, struct json *changed)
{
	if (entry->path) {
		json_string(changed, NULL, entry->path);
		free(entry->path);
		entry->path = NULL;
	}
}

static void visit(void *widget, void *data)
{
	struct level *above = data;
	struct sweep *sweep = above->sweep;
	struct stamp stamp = sweep->stamper->stamp(widget);
	struct level level = {sweep, stamp_mix(above->handed_down, stamp.handed_down)};
	struct stamp_entry *entry = stamp.is_shown ? NULL : entry_of(sweep->stamps, widget);
	if (!entry || entry->is_entered) {
		sweep->stamper->visit_children(widget, visit, &level);
	}
	above->children = stamp_mix(above->children, (uintptr_t)widget + stamp.is_shown + stamp.handed_up);
	if (!(entry = entry_of(sweep->stamps, widget))) {
		above->has_changed = true;
		return;
	}
	uint64_t hash = stamp_mix(stamp_mix(level.handed_down, stamp.own), level.children);
	if ((entry->hash != hash || level.has_changed) && !(entry->is_newly_hidden && !stamp.is_shown)) {
		above->has_changed |= !entry->path;
		list(entry, sweep->changed);
	}
	sweep->visits += entry->sweep != sweep->stamps->sweep;
	entry->is_newly_hidden = false;
	entry->hash = hash;
	entry->sweep = sweep->stamps->sweep;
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

void stamps_sweep(struct stamps *stamps, const struct stamper *stamper, struct json *changed)
{
	struct sweep sweep = {stamps, stamper, changed};
	if (stamps->is_current) {
		return;
	}
	stamper->watch();
	stamps->is_current = true;
	stamps->sweep++;
	stamper->visit_windows(visit, &(struct level){&sweep});
	if (sweep.visits < stamps->count) {
		drop_unvisited(stamps, changed);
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
