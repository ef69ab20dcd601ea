#ifndef HANDS_WINDOW_DRAG_H
#define HANDS_WINDOW_DRAG_H

#include "window.h"

/* Where a button or a finger has last gone down, which is where a drag that an app asks for has begun. */
void window_drag_note_press(struct server *server, double x, double y);

/* Resizes the window by these wlr_edges, or moves it if there are none. It needs a held button or finger. */
void window_drag_begin(struct window *window, uint32_t edges);

/* Returns whether a window is being dragged, in which case its app does not get the motion. */
bool window_drag_follow(struct server *server, double x, double y);
bool window_drag_is_active(struct server *server);
void window_drag_end(struct server *server);

#endif
