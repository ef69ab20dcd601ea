#ifndef HANDS_KEYBOARD_H
#define HANDS_KEYBOARD_H

#include "keymap.h"
#include "server.h"

/* `layout` is XKB's name for it, such as "de" or "us(dvorak)". */
bool keyboard_init(struct server *server, const char *layout);

/* What the key with an XKB name such as "<AD01>" gives in the layout, or 0. */
xkb_keysym_t keyboard_symbol_of(struct server *server, const char *name);
void keyboard_key(struct server *server, xkb_keysym_t symbol, bool down);

/* Presses and releases up to KEYMAP_MAX_SYMBOLS keys. Held modifiers and locks do not change them. */
void keyboard_type(struct server *server, const xkb_keysym_t *symbols, size_t count);
void keyboard_release_all(struct server *server);

/* Moves the keyboard focus to the active window, once no popup holds it. */
void keyboard_refocus(struct server *server);

#endif
