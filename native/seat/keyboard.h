#ifndef HANDS_KEYBOARD_H
#define HANDS_KEYBOARD_H

#include "keymap.h"
#include "server.h"

bool keyboard_init(struct server *server);
void keyboard_key(struct server *server, xkb_keysym_t symbol, bool down);

/* Presses and releases up to KEYMAP_MAX_SYMBOLS keys. Held modifiers and locks do not change them. */
void keyboard_type(struct server *server, const xkb_keysym_t *symbols, size_t count);
void keyboard_release_all(struct server *server);

/* Moves the keyboard focus to the active window, once no popup holds it. */
void keyboard_refocus(struct server *server);

#endif
