#ifndef HANDS_WINDOW_H
#define HANDS_WINDOW_H

#include "server.h"

struct window;

/* Gets each mapped surface of a window, bottom first, with its position on the screen. */
typedef void (*surface_visitor)(struct wlr_surface *surface, int x, int y, void *data);

struct window_facts {
	pid_t pid;
	const char *title, *app_id;
	int min_width, min_height;
	bool maximized, fullscreen; // as the app has acknowledged them
	bool opening, decorated, splash, modal, x11;
};

/* All that differs between a Wayland window and an X11 one. */
struct window_kind {
	struct wlr_surface *(*surface)(struct window *window);
	struct wlr_box (*size)(struct window *window);
	struct window *(*parent)(struct window *window);
	struct window_facts (*facts)(struct window *window);
	void (*for_each_surface)(struct window *window, surface_visitor visit, void *data);
	void (*set_activated)(struct window *window, bool activated);
	void (*set_size)(struct window *window, int width, int height);
	void (*set_position)(struct window *window, int x, int y); // as far as the screen allows
	void (*send_state)(struct window *window);
	void (*close)(struct window *window);
};

struct window {
	struct server *server;
	const struct window_kind *kind;
	struct wl_list link; // server.windows, while mapped
	json_int_t id;       // 0 while not mapped
	int x, y;            // of the window geometry, on the screen
	bool maximized, fullscreen, minimized;
	struct wlr_box restored; // the bounds to go back to when no longer maximized or fullscreen
};

/* Gives mapped windows only, or NULL. */
struct window *window_from_id(struct server *server, json_int_t id);

struct wlr_box window_bounds(struct window *window);

/* Over its parent, or else on the screen. */
void window_centre(struct window *window);

/* Moves a box by as little as brings it onto the screen. */
struct wlr_box window_fit_on_screen(struct server *server, struct wlr_box box);
void window_map(struct window *window);
void window_unmap(struct window *window);

/* Shows and raises the window, with its dialogs above it, and gives it the keyboard. */
void window_activate(struct window *window);
void window_resize(struct window *window, int width, int height);

void window_set_state(struct window *window, bool maximized, bool fullscreen);
void window_minimize(struct window *window);

/* A dialog is minimized together with its parent. */
bool window_is_minimized(struct window *window);

struct hit {
	struct window *window; // NULL over the background
	struct wlr_surface *surface;
	double x, y; // surface coordinates
};

/* What takes pointer input at a point of the screen. With `only`, other windows are seen through. */
struct hit windows_hit_test(struct server *server, struct window *only, double x, double y);

#endif
