#ifndef HANDS_SURFACE_H
#define HANDS_SURFACE_H

#include "server.h"

/* What the seat keeps for each wl_surface: its id, its pixels, and the damage not yet announced. */
struct surface {
	struct server *server;
	struct wl_list link; // server.surfaces
	struct wlr_surface *wlr;
	json_int_t id;
	pixman_region32_t damage; // surface coordinates
	json_t *menus;            // the result of the method of that name
	pixman_image_t *picture;
	struct wlr_texture *placeholder; // stands for the buffer that `picture` was copied from

	struct wl_listener commit;
	struct wl_listener destroy;
};

void surfaces_init(struct server *server, struct wlr_compositor *compositor);

/* Lets every app paint its next frame now, ahead of the frame timer. */
void surfaces_send_frame_done(struct server *server);

/* The part that is not shadow, of a surface that lies at x, y. */
struct wlr_box surface_geometry(struct wlr_surface *wlr, int x, int y);

/* 0 for no surface. */
json_int_t surface_id(struct wlr_surface *wlr);

#endif
