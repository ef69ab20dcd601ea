#include "window.h"

#include <stdlib.h>
#include <sys/param.h>

struct window *window_from_id(struct server *server, json_int_t id)
{
	struct window *window;
	wl_list_for_each (window, &server->windows, link) {
		if (window->id == id) {
			return window;
		}
	}
	return NULL;
}

struct window *window_from_xdg(struct wlr_xdg_surface *xdg)
{
	struct window *window = xdg && xdg->role == WLR_XDG_SURFACE_ROLE_TOPLEVEL ? xdg->data : NULL;
	return window && window->id ? window : NULL;
}

struct window *window_parent(struct window *window)
{
	return window_from_xdg(compat_parent_of(window->xdg->toplevel));
}

struct wlr_box window_bounds(struct window *window)
{
	struct wlr_box geometry = compat_geometry(window->xdg);
	return (struct wlr_box){window->x, window->y, geometry.width, geometry.height};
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

void window_for_each_surface(struct window *window, surface_visitor visit, void *data)
{
	struct wlr_box geometry = compat_geometry(window->xdg);
	struct surface_walk walk = {window->x - geometry.x, window->y - geometry.y, visit, data};
	wlr_xdg_surface_for_each_surface(window->xdg, visit_surface, &walk);
}

struct hit_search {
	double x, y;
	struct window *window;
	struct hit topmost;
};

static void test_surface(struct wlr_surface *surface, int x, int y, void *data)
{
	struct hit_search *search = data;
	if (wlr_surface_point_accepts_input(surface, search->x - x, search->y - y)) {
		search->topmost = (struct hit){search->window, surface, search->x - x, search->y - y};
	}
}

struct hit windows_hit_test(struct server *server, struct window *only, double x, double y)
{
	struct hit_search search = {.x = x, .y = y};
	wl_list_for_each (search.window, &server->windows, link) {
		if (!only || search.window == only) {
			window_for_each_surface(search.window, test_surface, &search);
		}
	}
	return search.topmost;
}

static bool descends_from(struct window *window, struct window *ancestor)
{
	/* wlroots 0.15 lets an app make its windows each other's parents. */
	for (int steps = wl_list_length(&window->server->windows); window && steps > 0; steps--) {
		if ((window = window_parent(window)) == ancestor) {
			return true;
		}
	}
	return false;
}

static void raise_with_dialogs(struct window *window)
{
	struct wl_list *stack = &window->server->windows;
	struct window *other, *next;
	wl_list_remove(&window->link);
	wl_list_insert(stack->prev, &window->link);
	wl_list_for_each_safe (other, next, stack, link) {
		if (other == window) {
			break;
		}
		if (descends_from(other, window)) {
			wl_list_remove(&other->link);
			wl_list_insert(stack->prev, &other->link);
		}
	}
}

void window_activate(struct window *window)
{
	struct server *server = window->server;
	raise_with_dialogs(window);
	if (server->active == window) {
		return;
	}
	if (server->active) {
		wlr_xdg_toplevel_set_activated(server->active->xdg->toplevel, false);
	}
	server->active = window;
	wlr_xdg_toplevel_set_activated(window->xdg->toplevel, true);
}

void window_resize(struct window *window, int width, int height)
{
	struct wlr_box *screen = &window->server->screen;
	wlr_xdg_toplevel_set_size(window->xdg->toplevel, MIN(width, screen->width), MIN(height, screen->height));
}

static void fill_screen_or_restore(struct window *window)
{
	struct wlr_xdg_toplevel *toplevel = window->xdg->toplevel;
	bool filled = toplevel->scheduled.maximized || toplevel->scheduled.fullscreen;
	bool fills = window->maximized || toplevel->requested.fullscreen;
	if (fills && !filled && window->id) {
		window->restored = window_bounds(window);
	}
	wlr_xdg_toplevel_set_maximized(toplevel, window->maximized);
	wlr_xdg_toplevel_set_fullscreen(toplevel, toplevel->requested.fullscreen);
	if (fills != filled) {
		struct wlr_box *size = fills ? &window->server->screen : &window->restored;
		window_resize(window, size->width, size->height);
	}
}

void window_set_maximized(struct window *window, bool maximized)
{
	window->maximized = maximized;
	fill_screen_or_restore(window);
}

static void handle_request_maximize(struct wl_listener *listener, void *data)
{
	struct window *window = wl_container_of(listener, window, request_maximize);
	if (compat_is_initialized(window->xdg)) {
		window_set_maximized(window, window->xdg->toplevel->requested.maximized);
	}
}

static void handle_request_fullscreen(struct wl_listener *listener, void *data)
{
	struct window *window = wl_container_of(listener, window, request_fullscreen);
	if (compat_is_initialized(window->xdg)) {
		fill_screen_or_restore(window);
	}
}

static void map(struct window *window)
{
	struct server *server = window->server;
	struct window *parent = window_parent(window);
	struct wlr_box area = parent ? window_bounds(parent) : server->screen;
	struct wlr_box bounds = window_bounds(window);
	window->x = area.x + (area.width - bounds.width) / 2;
	window->y = area.y + (area.height - bounds.height) / 2;
	if (bounds.width > server->screen.width || bounds.height > server->screen.height) {
		window_resize(window, bounds.width, bounds.height);
	}
	window->id = ++server->last_id;
	wl_list_insert(server->windows.prev, &window->link);
	window_activate(window);
}

static void unmap(struct window *window)
{
	struct server *server = window->server;
	window->id = 0;
	wl_list_remove(&window->link);
	if (server->active == window) {
		server->active = NULL;
		if (!wl_list_empty(&server->windows)) {
			struct window *top = wl_container_of(server->windows.prev, top, link);
			window_activate(top);
		}
	}
}

static void handle_destroy(struct wl_listener *listener, void *data)
{
	struct window *window = wl_container_of(listener, window, destroy);
	if (window->id) {
		unmap(window);
	}
	window->xdg->data = NULL;
	wl_list_remove(&window->destroy.link);
	wl_list_remove(&window->request_maximize.link);
	wl_list_remove(&window->request_fullscreen.link);
	free(window);
}

static struct window *create(struct server *server, struct wlr_xdg_surface *xdg)
{
	struct window *window = allocate(sizeof(*window));
	window->server = server;
	window->xdg = xdg;
	xdg->data = window;
	listen_to(compat_role_destroy_signal(xdg, toplevel), &window->destroy, handle_destroy);
	listen_to(&xdg->toplevel->events.request_maximize, &window->request_maximize, handle_request_maximize);
	listen_to(&xdg->toplevel->events.request_fullscreen, &window->request_fullscreen,
	          handle_request_fullscreen);
	return window;
}

static void claim_decoration(struct window *window)
{
	const enum wlr_xdg_toplevel_decoration_v1_mode mode = WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE;
	struct wlr_xdg_toplevel_decoration_v1 *decoration;
	wl_list_for_each (decoration, &window->server->decorations->decorations, link) {
		if (compat_decorated(decoration) == window->xdg && decoration->scheduled_mode != mode) {
			wlr_xdg_toplevel_decoration_v1_set_mode(decoration, mode);
		}
	}
}

void window_committed(struct server *server, struct wlr_xdg_surface *xdg)
{
	struct window *window = xdg->data ? xdg->data : create(server, xdg);
	if (window->id && !compat_is_mapped(xdg)) {
		unmap(window);
		return;
	}
	if (compat_is_initial_commit(xdg)) {
		window_set_maximized(window, xdg->toplevel->requested.maximized);
	}
	if (compat_is_initialized(xdg)) {
		claim_decoration(window);
	}
	if (!window->id && compat_is_mapped(xdg)) {
		map(window);
	}
	struct wlr_box bounds = window_bounds(window);
	window->x = MAX(0, MIN(window->x, server->screen.width - bounds.width));
	window->y = MAX(0, MIN(window->y, server->screen.height - bounds.height));
}
