#ifndef HANDS_X11_WINDOW_H
#define HANDS_X11_WINDOW_H

#include "x11.h"

void x11_window_create(struct x11 *x11, struct wlr_xwayland_surface *surface);

/* Maps and unmaps windows as XWayland has, and tells it how they are stacked. */
void x11_windows_settle(struct server *server);

/* Whether the surface is an X11 menu or tooltip. If so, gives the surface that it belongs to, and its grab.
 */
bool x11_describe_popup(struct wlr_surface *surface, struct wlr_surface **parent, bool *grab);

/* Returns the serial to wait for: 0 if the window is not an X11 one, or its app does not answer pings. */
uint32_t x11_window_ping(struct window *window);
void x11_window_ponged(struct x11 *x11, xcb_window_t id, uint32_t serial);
bool x11_window_has_ponged(struct window *window, uint32_t serial);

/* XCB_NONE for a Wayland window. */
xcb_window_t x11_window_id(struct window *window);

#endif
