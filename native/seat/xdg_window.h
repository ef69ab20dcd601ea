#ifndef HANDS_XDG_WINDOW_H
#define HANDS_XDG_WINDOW_H

#include "window.h"

void xdg_window_committed(struct server *server, struct wlr_xdg_surface *xdg);

/* Gives mapped windows only, or NULL. */
struct window *window_from_xdg(struct wlr_xdg_surface *xdg);

#endif
