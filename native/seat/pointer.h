#ifndef HANDS_POINTER_H
#define HANDS_POINTER_H

#include "server.h"

void pointer_init(struct server *server);
void pointer_move(struct server *server, double x, double y);

/* Takes the pointer off the screen, where it is at the start. */
void pointer_leave(struct server *server);

/* `button` is an evdev code from BTN_LEFT to BTN_EXTRA. */
void pointer_button(struct server *server, uint32_t button, bool down);
void pointer_wheel(struct server *server, double notches_x, double notches_y);
void pointer_glide(struct server *server, double notches_x, double notches_y);
void pointer_release_all(struct server *server);

/* Tells apps what lies under the pointer now that surfaces have moved. */
void pointer_refocus(struct server *server);

/*
 * XWayland hears of a window's new place on another connection than of the pointer, and perhaps later. It
 * then has the pointer at the window's old place, until the next motion.
 */
void pointer_note_x11_move(struct server *server);

#endif
