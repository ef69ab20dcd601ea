#include "keyboard.h"

#include <stdio.h>

#include "window.h"
#include "x11.h"

enum { EVDEV_OFFSET = 8, KEY_CODES = 256 };

struct held_key {
	xkb_keysym_t symbol; // 0 while the key is up
	bool shift;
};

struct keyboard {
	struct wlr_keyboard *wlr; // carries the keymap that apps have
	struct xkb_context *context;
	const char *layout;
	struct xkb_keymap *base;
	struct xkb_state *state;
	struct held_key held[KEY_CODES];
};

bool keyboard_init(struct server *server, const char *layout)
{
	struct keyboard *keyboard = server->keyboard = allocate(sizeof(*keyboard));
	keyboard->context = xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES);
	keyboard->layout = layout;
	keyboard->base = keyboard->context ? keymap_create_base(keyboard->context, layout) : NULL;
	if (!keyboard->base) {
		return false;
	}
	keyboard->state = xkb_state_new(keyboard->base);
	/* A group is the one kind of keyboard that every wlroots release makes without a device. */
	struct wlr_keyboard_group *group = wlr_keyboard_group_create();
	keyboard->wlr = &group->keyboard;
	wlr_keyboard_set_keymap(keyboard->wlr, keyboard->base);
	/* Apps repeat keys by their own timers, so a busy app would repeat a key that was only tapped. */
	wlr_keyboard_set_repeat_info(keyboard->wlr, 0, 0);
	compat_set_keyboard(server->seat, group);
	return true;
}

xkb_keysym_t keyboard_symbol_of(struct server *server, const char *name)
{
	struct xkb_keymap *base = server->keyboard->base;
	char bare[5];
	return sscanf(name, "<%4[A-Z0-9]>", bare) == 1
	           ? keymap_symbol_at(base, xkb_keymap_key_by_name(base, bare), 0)
	           : 0;
}

static xkb_mod_mask_t shift_mask(struct keyboard *keyboard, bool shift)
{
	return shift ? 1u << xkb_keymap_mod_get_index(keyboard->base, XKB_MOD_NAME_SHIFT) : 0;
}

static struct wlr_keyboard_modifiers held_modifiers(struct keyboard *keyboard)
{
	struct wlr_keyboard_modifiers modifiers = {
	    .depressed = xkb_state_serialize_mods(keyboard->state, XKB_STATE_MODS_DEPRESSED),
	    .locked = xkb_state_serialize_mods(keyboard->state, XKB_STATE_MODS_LOCKED),
	};
	for (size_t code = 0; code < KEY_CODES; code++) {
		modifiers.depressed |= shift_mask(keyboard, keyboard->held[code].shift);
	}
	return modifiers;
}

static void send_held_modifiers(struct server *server)
{
	struct wlr_keyboard_modifiers modifiers = held_modifiers(server->keyboard);
	wlr_seat_keyboard_notify_modifiers(server->seat, &modifiers);
}

static void send_key(struct server *server, xkb_keycode_t code, bool down)
{
	wlr_seat_keyboard_notify_key(server->seat, server_time(server), code - EVDEV_OFFSET,
	                             down ? WL_KEYBOARD_KEY_STATE_PRESSED : WL_KEYBOARD_KEY_STATE_RELEASED);
}

/* XWayland announces a new keyboard with its first key, and Qt then loses that key's modifiers. */
static void introduce_to_x11(struct server *server)
{
	struct window *window = server->active;
	if (window && window->kind->facts(window).x11 && !server->x11->has_had_key) {
		server->x11->has_had_key = true;
		xkb_keycode_t shift = keymap_find(server->keyboard->base, XKB_KEY_Shift_L).code;
		send_key(server, shift, true);
		send_key(server, shift, false);
	}
}

static bool has_all(struct xkb_keymap *keymap, const xkb_keysym_t *symbols, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (!keymap_find(keymap, symbols[i]).code) {
			return false;
		}
	}
	return true;
}

/* Gives the apps a keymap that has these symbols: the base one whenever it will do. */
static void use_keymap_with(struct keyboard *keyboard, const xkb_keysym_t *symbols, size_t count)
{
	if (has_all(keyboard->base, symbols, count)) {
		if (keyboard->wlr->keymap != keyboard->base) {
			wlr_keyboard_set_keymap(keyboard->wlr, keyboard->base);
		}
	} else if (!has_all(keyboard->wlr->keymap, symbols, count)) {
		struct xkb_keymap *keymap =
		    keymap_create_with(keyboard->context, keyboard->layout, keyboard->base, symbols, count);
		wlr_keyboard_set_keymap(keyboard->wlr, keymap);
		xkb_keymap_unref(keymap);
	}
}

static void release(struct server *server, xkb_keycode_t code)
{
	struct keyboard *keyboard = server->keyboard;
	if (keyboard->held[code].symbol) {
		keyboard->held[code] = (struct held_key){0};
		xkb_state_update_key(keyboard->state, code, XKB_KEY_UP);
		send_key(server, code, false);
		send_held_modifiers(server);
	}
}

static void press(struct server *server, xkb_keysym_t symbol)
{
	struct keyboard *keyboard = server->keyboard;
	introduce_to_x11(server);
	use_keymap_with(keyboard, &symbol, 1);
	struct stroke stroke = keymap_find(keyboard->wlr->keymap, symbol);
	if (!stroke.code) {
		return;
	}
	/* Wayland has no second press of a held key, so a repeat is a release and a press. */
	release(server, stroke.code);
	keyboard->held[stroke.code] = (struct held_key){symbol, stroke.shift};
	send_held_modifiers(server);
	send_key(server, stroke.code, true);
	if (xkb_state_update_key(keyboard->state, stroke.code, XKB_KEY_DOWN)) {
		send_held_modifiers(server);
	}
}

void keyboard_key(struct server *server, xkb_keysym_t symbol, bool down)
{
	if (down) {
		press(server, symbol);
		return;
	}
	/* "a" releases the key that "A" pressed. */
	xkb_keycode_t base_code = keymap_find(server->keyboard->base, symbol).code;
	for (xkb_keycode_t code = 0; code < KEY_CODES; code++) {
		if (code == base_code || server->keyboard->held[code].symbol == symbol) {
			release(server, code);
		}
	}
}

void keyboard_type(struct server *server, const xkb_keysym_t *symbols, size_t count)
{
	struct keyboard *keyboard = server->keyboard;
	introduce_to_x11(server);
	use_keymap_with(keyboard, symbols, count);
	for (size_t i = 0; i < count; i++) {
		struct stroke stroke = keymap_find(keyboard->wlr->keymap, symbols[i]);
		release(server, stroke.code);
		struct wlr_keyboard_modifiers modifiers = {.depressed = shift_mask(keyboard, stroke.shift)};
		wlr_seat_keyboard_notify_modifiers(server->seat, &modifiers);
		send_key(server, stroke.code, true);
		send_key(server, stroke.code, false);
	}
	send_held_modifiers(server);
}

void keyboard_release_all(struct server *server)
{
	for (xkb_keycode_t code = 0; code < KEY_CODES; code++) {
		release(server, code);
	}
}

void keyboard_refocus(struct server *server)
{
	struct wlr_seat *seat = server->seat;
	struct wlr_surface *surface = server->active ? server->active->kind->surface(server->active) : NULL;
	if (surface == seat->keyboard_state.focused_surface) {
		return;
	}
	if (!surface) {
		wlr_seat_keyboard_notify_clear_focus(seat);
		return;
	}
	uint32_t keys[KEY_CODES];
	size_t count = 0;
	for (xkb_keycode_t code = 0; code < KEY_CODES; code++) {
		if (server->keyboard->held[code].symbol) {
			keys[count++] = code - EVDEV_OFFSET;
		}
	}
	struct wlr_keyboard_modifiers modifiers = held_modifiers(server->keyboard);
	wlr_seat_keyboard_notify_enter(seat, surface, keys, count, &modifiers);
}
