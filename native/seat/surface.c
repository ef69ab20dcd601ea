#include "surface.h"

#include <stdlib.h>
#include <time.h>

#include "picture.h"
#include "popup.h"
#include "xdg_window.h"

enum { FRAME_INTERVAL_MS = 16 };

json_int_t surface_id(struct wlr_surface *wlr)
{
	struct surface *surface = wlr ? wlr->data : NULL;
	return surface ? surface->id : 0;
}

struct wlr_box surface_geometry(struct wlr_surface *wlr, int x, int y)
{
	struct wlr_xdg_surface *xdg = wlr_xdg_surface_try_from_wlr_surface(wlr);
	struct wlr_box box =
	    xdg ? compat_geometry(xdg) : (struct wlr_box){0, 0, wlr->current.width, wlr->current.height};
	box.x += x;
	box.y += y;
	return box;
}

void surfaces_send_frame_done(struct server *server)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	struct surface *surface;
	wl_list_for_each (surface, &server->surfaces, link) {
		wlr_surface_send_frame_done(surface->wlr, &now);
	}
}

static int handle_frame_timer(void *data)
{
	struct server *server = data;
	server->frame_timer_armed = false;
	surfaces_send_frame_done(server);
	return 0;
}

static void handle_commit(struct wl_listener *listener, void *data)
{
	struct surface *surface = wl_container_of(listener, surface, commit);
	struct server *server = surface->server;

	picture_update(surface);

	pixman_region32_t damage;
	pixman_region32_init(&damage);
	wlr_surface_get_effective_damage(surface->wlr, &damage);
	pixman_region32_union(&surface->damage, &surface->damage, &damage);
	pixman_region32_intersect_rect(&surface->damage, &surface->damage, 0, 0, surface->wlr->current.width,
	                               surface->wlr->current.height);
	pixman_region32_fini(&damage);

	if (!server->frame_timer_armed && !wl_list_empty(&surface->wlr->current.frame_callback_list)) {
		server->frame_timer_armed = true;
		wl_event_source_timer_update(server->frame_timer, FRAME_INTERVAL_MS);
	}

	struct wlr_xdg_surface *xdg = wlr_xdg_surface_try_from_wlr_surface(surface->wlr);
	if (xdg && xdg->role == WLR_XDG_SURFACE_ROLE_TOPLEVEL && xdg->toplevel) {
		xdg_window_committed(server, xdg);
	} else if (xdg && xdg->role == WLR_XDG_SURFACE_ROLE_POPUP && xdg->popup) {
		popup_committed(xdg);
	}
}

static void handle_destroy(struct wl_listener *listener, void *data)
{
	struct surface *surface = wl_container_of(listener, surface, destroy);
	surface->wlr->data = NULL;
	wl_list_remove(&surface->link);
	wl_list_remove(&surface->commit.link);
	wl_list_remove(&surface->destroy.link);
	pixman_region32_fini(&surface->damage);
	picture_drop(surface);
	json_decref(surface->menus);
	free(surface);
}

static void handle_new_surface(struct wl_listener *listener, void *data)
{
	struct server *server = wl_container_of(listener, server, new_surface);
	struct surface *surface = allocate(sizeof(*surface));
	surface->server = server;
	surface->wlr = data;
	surface->wlr->data = surface;
	surface->id = ++server->last_id;
	surface->menus = json_object();
	wlr_fractional_scale_v1_notify_scale(surface->wlr, server->scale);
	pixman_region32_init(&surface->damage);
	wl_list_insert(&server->surfaces, &surface->link);
	listen_to(&surface->wlr->events.commit, &surface->commit, handle_commit);
	listen_to(&surface->wlr->events.destroy, &surface->destroy, handle_destroy);
}

void surfaces_init(struct server *server, struct wlr_compositor *compositor)
{
	wl_list_init(&server->surfaces);
	server->frame_timer = wl_event_loop_add_timer(server->loop, handle_frame_timer, server);
	listen_to(&compositor->events.new_surface, &server->new_surface, handle_new_surface);
}
