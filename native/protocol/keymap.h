#ifndef HANDS_KEYMAP_H
#define HANDS_KEYMAP_H

#include <stdbool.h>
#include <stddef.h>
#include <xkbcommon/xkbcommon.h>

/* Fewer than the printable keys of a keyboard, so that one keymap can always hold them all. */
enum { KEYMAP_MAX_SYMBOLS = 32 };

struct stroke {
	xkb_keycode_t code; // 0 if the keymap lacks the symbol
	bool shift;
};

/* These two give NULL if it cannot be compiled. */
struct xkb_keymap *keymap_create_base(const char *layout);

/* The layout, in which printable keys that `symbols` do not need stand for those that it lacks. */
struct xkb_keymap *keymap_create_with(struct xkb_keymap *base, const xkb_keysym_t *symbols, size_t count);

xkb_keysym_t keymap_symbol_at(struct xkb_keymap *keymap, xkb_keycode_t code, xkb_level_index_t level);
struct stroke keymap_find(struct xkb_keymap *keymap, xkb_keysym_t symbol);
bool keymap_has_all(struct xkb_keymap *keymap, const xkb_keysym_t *symbols, size_t count);
xkb_keysym_t keymap_symbol_for(uint32_t code_point);

#endif
