#ifndef HANDS_POPUP_H
#define HANDS_POPUP_H

#include "server.h"

/* Keeps popups on the screen. */
void popup_committed(struct wlr_xdg_surface *xdg);

#endif
