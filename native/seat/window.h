#ifndef HANDS_WINDOW_H
#define HANDS_WINDOW_H

#include "server.h"

struct window {
	struct server *server;
	struct wl_list link; // server.windows, while mapped
	struct wlr_xdg_surface *xdg;
	json_int_t id; // 0 while not mapped
	int x, y;      // of the window geometry, on the screen
	bool maximized;
	struct wlr_box restored; // the bounds to go back to when no longer maximized or fullscreen

	struct wl_listener destroy;
	struct wl_listener request_maximize;
	struct wl_listener request_fullscreen;
};

/* Gets each mapped surface of a window, bottom first, with its position on the screen. */
typedef void (*surface_visitor)(struct wlr_surface *surface, int x, int y, void *data);

void window_committed(struct server *server, struct wlr_xdg_surface *xdg);

/* These two give mapped windows only, or NULL. */
struct window *window_from_id(struct server *server, json_int_t id);
struct window *window_from_xdg(struct wlr_xdg_surface *xdg);

struct window *window_parent(struct window *window);
struct wlr_box window_bounds(struct window *window);
void window_for_each_surface(struct window *window, surface_visitor visit, void *data);

/* Raises the window, with its dialogs above it, and gives it the keyboard. */
void window_activate(struct window *window);
void window_resize(struct window *window, int width, int height);
void window_set_maximized(struct window *window, bool maximized);

struct hit {
	struct window *window; // NULL over the background
	struct wlr_surface *surface;
	double x, y; // surface coordinates
};

/* What takes pointer input at a point of the screen. With `only`, other windows are seen through. */
struct hit windows_hit_test(struct server *server, struct window *only, double x, double y);

#endif
