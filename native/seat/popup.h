#ifndef HANDS_POPUP_H
#define HANDS_POPUP_H

#include "server.h"

/* Keeps popups on the screen, as far as their positioners allow. */
void popup_committed(struct wlr_xdg_surface *xdg);

#endif
