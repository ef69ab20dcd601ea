#include "keyboard.h"

#include "window.h"
#include "x11.h"

enum { REPEATS_PER_SECOND = 25, REPEAT_DELAY_MS = 500 };

static struct wlr_keyboard_modifiers to_wlr(struct key_modifiers modifiers)
{
	return (struct wlr_keyboard_modifiers){.depressed = modifiers.depressed, .locked = modifiers.locked};
}

static void send_keymap(struct keys *keys)
{
	struct server *server = keys->data;
	wlr_keyboard_set_keymap(server->keyboard, keys->keymap);
}

static void send_modifiers(struct keys *keys, struct key_modifiers modifiers)
{
	struct server *server = keys->data;
	struct wlr_keyboard_modifiers converted = to_wlr(modifiers);
	wlr_seat_keyboard_notify_modifiers(server->seat, &converted);
}

static void send_key(struct keys *keys, uint32_t code, bool down)
{
	struct server *server = keys->data;
	wlr_seat_keyboard_notify_key(server->seat, server_time(server), code,
	                             down ? WL_KEYBOARD_KEY_STATE_PRESSED : WL_KEYBOARD_KEY_STATE_RELEASED);
}

bool keyboard_init(struct server *server, const char *layout)
{
	static const struct key_sink SINK = {send_keymap, send_modifiers, send_key};
	struct xkb_keymap *base = keymap_create_base(layout);
	if (!base) {
		return false;
	}
	keys_init(&server->keys, base, &SINK, server);
	/* A group is the one kind of keyboard that every wlroots release makes without a device. */
	struct wlr_keyboard_group *group = wlr_keyboard_group_create();
	server->keyboard = &group->keyboard;
	send_keymap(&server->keys);
	/* Apps repeat keys by their own timers, so a busy app might repeat a key that was only tapped. */
	wlr_keyboard_set_repeat_info(server->keyboard, server->has_key_repeat ? REPEATS_PER_SECOND : 0,
	                             server->has_key_repeat ? REPEAT_DELAY_MS : 0);
	compat_set_keyboard(server->seat, group);
	return true;
}

void keyboard_prepare(struct server *server)
{
	struct window *window = server->active;
	if (window && window->kind->facts(window).x11 && !server->x11->has_had_key) {
		server->x11->has_had_key = true;
		keys_introduce(&server->keys);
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
	uint32_t codes[KEY_CODES];
	size_t count = keys_held(&server->keys, codes);
	struct wlr_keyboard_modifiers modifiers = to_wlr(keys_modifiers(&server->keys));
	wlr_seat_keyboard_notify_enter(seat, surface, codes, count, &modifiers);
}
