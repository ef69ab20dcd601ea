#ifndef HANDS_KEYBOARD_H
#define HANDS_KEYBOARD_H

#include "server.h"

/* `layout` is XKB's name for it, such as "de" or "us(dvorak)". */
bool keyboard_init(struct server *server, const char *layout);

/* Before a key goes down. */
void keyboard_prepare(struct server *server);

/* Moves the keyboard focus to the active window, once no popup holds it. */
void keyboard_refocus(struct server *server);

#endif
