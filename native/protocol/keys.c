#include "keys.h"

void keys_init(struct keys *keys, struct xkb_keymap *base, const struct key_sink *sink, void *data)
{
	*keys = (struct keys){.sink = sink,
	                      .data = data,
	                      .base = xkb_keymap_ref(base),
	                      .keymap = xkb_keymap_ref(base),
	                      .state = xkb_state_new(base)};
}

void keys_finish(struct keys *keys)
{
	xkb_state_unref(keys->state);
	xkb_keymap_unref(keys->keymap);
	xkb_keymap_unref(keys->base);
}

static xkb_mod_mask_t shift_mask(struct keys *keys, bool shift)
{
	return shift ? 1u << xkb_keymap_mod_get_index(keys->base, XKB_MOD_NAME_SHIFT) : 0;
}

struct key_modifiers keys_modifiers(struct keys *keys)
{
	struct key_modifiers modifiers = {
	    .depressed = xkb_state_serialize_mods(keys->state, XKB_STATE_MODS_DEPRESSED),
	    .locked = xkb_state_serialize_mods(keys->state, XKB_STATE_MODS_LOCKED),
	};
	for (size_t code = 0; code < KEY_CODES; code++) {
		modifiers.depressed |= shift_mask(keys, keys->held[code].shift);
	}
	return modifiers;
}

size_t keys_held(struct keys *keys, uint32_t codes[KEY_CODES])
{
	size_t count = 0;
	for (xkb_keycode_t code = 0; code < KEY_CODES; code++) {
		if (keys->held[code].symbol) {
			codes[count++] = code - EVDEV_OFFSET;
		}
	}
	return count;
}

static void send_held_modifiers(struct keys *keys)
{
	keys->sink->modifiers(keys, keys_modifiers(keys));
}

static void send_key(struct keys *keys, xkb_keycode_t code, bool down)
{
	/* A layout may lack Shift, or the keys to borrow. */
	if (code) {
		keys->sink->key(keys, code - EVDEV_OFFSET, down);
	}
}

void keys_introduce(struct keys *keys)
{
	xkb_keycode_t shift = keymap_find(keys->base, XKB_KEY_Shift_L).code;
	send_key(keys, shift, true);
	send_key(keys, shift, false);
}

static void use_keymap_with(struct keys *keys, const xkb_keysym_t *symbols, size_t count)
{
	bool is_plain = keymap_has_all(keys->base, symbols, count);
	if (is_plain ? keys->keymap == keys->base : keymap_has_all(keys->keymap, symbols, count)) {
		return;
	}
	struct xkb_keymap *keymap =
	    is_plain ? xkb_keymap_ref(keys->base) : keymap_create_with(keys->base, symbols, count);
	if (keymap) {
		xkb_keymap_unref(keys->keymap);
		keys->keymap = keymap;
		keys->sink->keymap(keys);
	}
}

static void release(struct keys *keys, xkb_keycode_t code)
{
	if (keys->held[code].symbol) {
		keys->held[code] = (struct held_key){0};
		xkb_state_update_key(keys->state, code, XKB_KEY_UP);
		send_key(keys, code, false);
		send_held_modifiers(keys);
	}
}

static void press(struct keys *keys, xkb_keysym_t symbol)
{
	use_keymap_with(keys, &symbol, 1);
	struct stroke stroke = keymap_find(keys->keymap, symbol);
	if (!stroke.code) {
		return;
	}
	/* Wayland has no second press of a held key, so a repeat is a release and a press. */
	release(keys, stroke.code);
	keys->held[stroke.code] = (struct held_key){symbol, stroke.shift};
	send_held_modifiers(keys);
	send_key(keys, stroke.code, true);
	if (xkb_state_update_key(keys->state, stroke.code, XKB_KEY_DOWN)) {
		send_held_modifiers(keys);
	}
}

void keys_set(struct keys *keys, xkb_keysym_t symbol, bool down)
{
	if (down) {
		press(keys, symbol);
		return;
	}
	/* "a" releases the key that "A" pressed. */
	xkb_keycode_t base_code = keymap_find(keys->base, symbol).code;
	for (xkb_keycode_t code = 0; code < KEY_CODES; code++) {
		if (code == base_code || keys->held[code].symbol == symbol) {
			release(keys, code);
		}
	}
}

void keys_type(struct keys *keys, const xkb_keysym_t *symbols, size_t count)
{
	use_keymap_with(keys, symbols, count);
	for (size_t i = 0; i < count; i++) {
		struct stroke stroke = keymap_find(keys->keymap, symbols[i]);
		release(keys, stroke.code);
		keys->sink->modifiers(keys, (struct key_modifiers){.depressed = shift_mask(keys, stroke.shift)});
		send_key(keys, stroke.code, true);
		send_key(keys, stroke.code, false);
	}
	send_held_modifiers(keys);
}

void keys_release_all(struct keys *keys)
{
	for (xkb_keycode_t code = 0; code < KEY_CODES; code++) {
		release(keys, code);
	}
}
