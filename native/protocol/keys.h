#ifndef HANDS_KEYS_H
#define HANDS_KEYS_H

#include <stdint.h>

#include "keymap.h"

enum { EVDEV_OFFSET = 8, KEY_CODES = 256 };

struct keys;

struct key_modifiers {
	uint32_t depressed, locked;
};

/* How a server passes a keyboard's events on. Codes are evdev's. */
struct key_sink {
	void (*keymap)(struct keys *keys);
	void (*modifiers)(struct keys *keys, struct key_modifiers modifiers);
	void (*key)(struct keys *keys, uint32_t code, bool down);
};

struct held_key {
	xkb_keysym_t symbol; // 0 while the key is up
	bool shift;
};

/* A keyboard that can give any symbol. */
struct keys {
	const struct key_sink *sink;
	void *data;
	struct xkb_keymap *base;
	struct xkb_keymap *keymap; // the one that apps have: the base, whenever that will do
	struct xkb_state *state;
	struct held_key held[KEY_CODES];
};

void keys_init(struct keys *keys, struct xkb_keymap *base, const struct key_sink *sink, void *data);
void keys_finish(struct keys *keys);

void keys_set(struct keys *keys, xkb_keysym_t symbol, bool down);

/* Presses and releases up to KEYMAP_MAX_SYMBOLS keys. Held modifiers and locks do not change them. */
void keys_type(struct keys *keys, const xkb_keysym_t *symbols, size_t count);
void keys_release_all(struct keys *keys);

/* XWayland announces a new keyboard with its first key, and Qt then loses that key's modifiers. */
void keys_introduce(struct keys *keys);

struct key_modifiers keys_modifiers(struct keys *keys);

/* Fills in the evdev codes, and returns their number. */
size_t keys_held(struct keys *keys, uint32_t codes[KEY_CODES]);

#endif
