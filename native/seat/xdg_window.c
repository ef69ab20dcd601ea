/* The windows of Wayland apps. */
#include "xdg_window.h"

#include <stdlib.h>
#include <wlr/types/wlr_server_decoration.h>

#include "window_drag.h"

struct xdg_window {
	struct window base;
	struct wlr_xdg_surface *xdg;
	int wanted_x, wanted_y; // where it goes once its size lets it fit there

	struct wl_listener destroy;
	struct wl_listener request_maximize;
	struct wl_listener request_fullscreen;
	struct wl_listener request_minimize;
	struct wl_listener request_move;
	struct wl_listener request_resize;
};

static struct wlr_xdg_surface *xdg_of(struct window *window)
{
	return ((struct xdg_window *)window)->xdg;
}

struct window *window_from_xdg(struct wlr_xdg_surface *xdg)
{
	struct window *window = xdg && xdg->role == WLR_XDG_SURFACE_ROLE_TOPLEVEL ? xdg->data : NULL;
	return window && window->id ? window : NULL;
}

static struct wlr_surface *get_surface(struct window *window)
{
	return xdg_of(window)->surface;
}

static struct wlr_box get_size(struct window *window)
{
	return compat_geometry(xdg_of(window));
}

static struct window *get_parent(struct window *window)
{
	return window_from_xdg(compat_parent_of(xdg_of(window)->toplevel));
}

static bool is_opening_something(struct wlr_xdg_client *app)
{
	struct wlr_xdg_surface *xdg;
	wl_list_for_each (xdg, &app->surfaces, link) {
		/* toplevel and popup share their storage, which is NULL once the role object is gone. */
		if (xdg->role != WLR_XDG_SURFACE_ROLE_NONE && xdg->toplevel && !compat_is_mapped(xdg)) {
			return true;
		}
	}
	return false;
}

static struct wlr_xdg_toplevel_decoration_v1 *decoration_of(struct window *window)
{
	struct wlr_xdg_toplevel_decoration_v1 *decoration;
	wl_list_for_each (decoration, &window->server->decorations->decorations, link) {
		if (compat_decorated(decoration) == xdg_of(window)) {
			return decoration;
		}
	}
	return NULL;
}

static bool wants_title_bar(struct window *window)
{
	struct wlr_server_decoration *old;
	wl_list_for_each (old, &window->server->old_decorations->decorations, link) {
		if (old->surface == get_surface(window)) {
			return old->mode == WLR_SERVER_DECORATION_MANAGER_MODE_SERVER;
		}
	}
	struct wlr_xdg_toplevel_decoration_v1 *decoration = decoration_of(window);
	return decoration && decoration->requested_mode != WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_CLIENT_SIDE;
}

static struct window_facts get_facts(struct window *window)
{
	struct wlr_xdg_surface *xdg = xdg_of(window);
	struct window_facts facts = {
	    .title = xdg->toplevel->title,
	    .app_id = xdg->toplevel->app_id,
	    .min_width = xdg->toplevel->current.min_width,
	    .min_height = xdg->toplevel->current.min_height,
	    .maximized = xdg->toplevel->current.maximized,
	    .fullscreen = xdg->toplevel->current.fullscreen,
	    .opening = is_opening_something(xdg->client),
	    .decorated = wants_title_bar(window),
	};
	wl_client_get_credentials(xdg->client->client, &facts.pid, NULL, NULL);
	return facts;
}

struct surface_walk {
	int x, y;
	surface_visitor visit;
	void *data;
};

static void visit_surface(struct wlr_surface *surface, int x, int y, void *data)
{
	struct surface_walk *walk = data;
	if (wlr_surface_has_buffer(surface)) {
		walk->visit(surface, walk->x + x, walk->y + y, walk->data);
	}
}

static void for_each_surface(struct window *window, surface_visitor visit, void *data)
{
	struct wlr_box geometry = compat_geometry(xdg_of(window));
	struct surface_walk walk = {window->x - geometry.x, window->y - geometry.y, visit, data};
	wlr_xdg_surface_for_each_surface(xdg_of(window), visit_surface, &walk);
}

static void set_activated(struct window *window, bool activated)
{
	wlr_xdg_toplevel_set_activated(xdg_of(window)->toplevel, activated);
}

static void set_size(struct window *window, int width, int height)
{
	wlr_xdg_toplevel_set_size(xdg_of(window)->toplevel, width, height);
}

static void place(struct xdg_window *window)
{
	struct wlr_box box = get_size(&window->base);
	box.x = window->wanted_x;
	box.y = window->wanted_y;
	box = window_fit_on_screen(window->base.server, box);
	window->base.x = box.x;
	window->base.y = box.y;
}

static void set_position(struct window *base, int x, int y)
{
	struct xdg_window *window = (struct xdg_window *)base;
	window->wanted_x = x;
	window->wanted_y = y;
	place(window);
}

/* Wayland does not tell an app that it is minimized. */
static void send_state(struct window *window)
{
	wlr_xdg_toplevel_set_maximized(xdg_of(window)->toplevel, window->maximized);
	wlr_xdg_toplevel_set_fullscreen(xdg_of(window)->toplevel, window->fullscreen);
}

static void send_close(struct window *window)
{
	wlr_xdg_toplevel_send_close(xdg_of(window)->toplevel);
}

static const struct window_kind XDG_KIND = {
    .surface = get_surface,
    .size = get_size,
    .parent = get_parent,
    .facts = get_facts,
    .for_each_surface = for_each_surface,
    .set_activated = set_activated,
    .set_size = set_size,
    .set_position = set_position,
    .send_state = send_state,
    .close = send_close,
};

static void handle_request_maximize(struct wl_listener *listener, void *data)
{
	struct xdg_window *window = wl_container_of(listener, window, request_maximize);
	if (compat_is_initialized(window->xdg)) {
		window_set_state(&window->base, window->xdg->toplevel->requested.maximized, window->base.fullscreen);
	}
}

static void handle_request_fullscreen(struct wl_listener *listener, void *data)
{
	struct xdg_window *window = wl_container_of(listener, window, request_fullscreen);
	if (compat_is_initialized(window->xdg)) {
		window_set_state(&window->base, window->base.maximized, window->xdg->toplevel->requested.fullscreen);
	}
}

static void handle_request_minimize(struct wl_listener *listener, void *data)
{
	struct xdg_window *window = wl_container_of(listener, window, request_minimize);
	if (window->base.id) {
		window_minimize(&window->base);
	}
}

static void handle_request_move(struct wl_listener *listener, void *data)
{
	struct xdg_window *window = wl_container_of(listener, window, request_move);
	window_drag_begin(&window->base, 0);
}

static void handle_request_resize(struct wl_listener *listener, void *data)
{
	struct xdg_window *window = wl_container_of(listener, window, request_resize);
	window_drag_begin(&window->base, ((struct wlr_xdg_toplevel_resize_event *)data)->edges);
}

static void handle_destroy(struct wl_listener *listener, void *data)
{
	struct xdg_window *window = wl_container_of(listener, window, destroy);
	if (window->base.id) {
		window_unmap(&window->base);
	}
	window->xdg->data = NULL;
	wl_list_remove(&window->destroy.link);
	wl_list_remove(&window->request_maximize.link);
	wl_list_remove(&window->request_fullscreen.link);
	wl_list_remove(&window->request_minimize.link);
	wl_list_remove(&window->request_move.link);
	wl_list_remove(&window->request_resize.link);
	free(window);
}

static struct window *create(struct server *server, struct wlr_xdg_surface *xdg)
{
	struct xdg_window *window = allocate(sizeof(*window));
	window->base = (struct window){.server = server, .kind = &XDG_KIND};
	window->xdg = xdg;
	xdg->data = window;
	listen_to(compat_role_destroy_signal(xdg, toplevel), &window->destroy, handle_destroy);
	listen_to(&xdg->toplevel->events.request_maximize, &window->request_maximize, handle_request_maximize);
	listen_to(&xdg->toplevel->events.request_fullscreen, &window->request_fullscreen,
	          handle_request_fullscreen);
	listen_to(&xdg->toplevel->events.request_minimize, &window->request_minimize, handle_request_minimize);
	listen_to(&xdg->toplevel->events.request_move, &window->request_move, handle_request_move);
	listen_to(&xdg->toplevel->events.request_resize, &window->request_resize, handle_request_resize);
	return &window->base;
}

static void claim_decoration(struct window *window)
{
	const enum wlr_xdg_toplevel_decoration_v1_mode mode = WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE;
	struct wlr_xdg_toplevel_decoration_v1 *decoration = decoration_of(window);
	if (decoration && decoration->scheduled_mode != mode) {
		wlr_xdg_toplevel_decoration_v1_set_mode(decoration, mode);
	}
}

void xdg_window_committed(struct server *server, struct wlr_xdg_surface *xdg)
{
	struct window *window = xdg->data ? xdg->data : create(server, xdg);
	if (window->id && !compat_is_mapped(xdg)) {
		window_unmap(window);
		return;
	}
	if (compat_is_initial_commit(xdg)) {
		window_set_state(window, xdg->toplevel->requested.maximized, xdg->toplevel->requested.fullscreen);
	}
	if (compat_is_initialized(xdg)) {
		claim_decoration(window);
	}
	if (!window->id && compat_is_mapped(xdg)) {
		window_centre(window);
		window_map(window);
	}
	place((struct xdg_window *)window);
}
