#include "window.h"

#include <sys/param.h>
#include <wlr/types/wlr_xdg_activation_v1.h>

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

struct wlr_box window_bounds(struct window *window)
{
	struct wlr_box size = window->kind->size(window);
	return (struct wlr_box){window->x, window->y, size.width, size.height};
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
		if ((!only || search.window == only) && !window_is_minimized(search.window)) {
			search.window->kind->for_each_surface(search.window, test_surface, &search);
		}
	}
	return search.topmost;
}

static bool descends_from(struct window *window, struct window *ancestor)
{
	/* wlroots 0.15 lets an app make its windows each other's parents. */
	for (int steps = wl_list_length(&window->server->windows); window && steps > 0; steps--) {
		if ((window = window->kind->parent(window)) == ancestor) {
			return true;
		}
	}
	return false;
}

bool window_is_minimized(struct window *window)
{
	struct window *other;
	wl_list_for_each (other, &window->server->windows, link) {
		if (other->minimized && (other == window || descends_from(window, other))) {
			return true;
		}
	}
	return false;
}

static void unminimize(struct window *window)
{
	struct window *other;
	wl_list_for_each (other, &window->server->windows, link) {
		if (other->minimized && (other == window || descends_from(window, other))) {
			other->minimized = false;
			other->kind->send_state(other);
		}
	}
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
	unminimize(window);
	raise_with_dialogs(window);
	if (server->active == window) {
		return;
	}
	if (server->active) {
		server->active->kind->set_activated(server->active, false);
	}
	server->active = window;
	window->kind->set_activated(window, true);
}

void window_resize(struct window *window, int width, int height)
{
	struct wlr_box *screen = &window->server->screen;
	window->kind->set_size(window, MIN(width, screen->width), MIN(height, screen->height));
}

static void activate_topmost(struct server *server)
{
	struct window *window;
	wl_list_for_each_reverse (window, &server->windows, link) {
		if (!window_is_minimized(window)) {
			window_activate(window);
			return;
		}
	}
}

void window_minimize(struct window *window)
{
	struct server *server = window->server;
	/* Qt asks to be activated as a click moves its focus, which would undo what that click has done. */
	struct wlr_xdg_activation_token_v1 *token, *next;
	wl_list_for_each_safe (token, next, &server->activation->tokens, link) {
		wlr_xdg_activation_token_v1_destroy(token);
	}
	window->minimized = true;
	window->kind->send_state(window);
	if (server->active && window_is_minimized(server->active)) {
		/* This closes its menus. */
		wlr_seat_pointer_end_grab(server->seat);
		server->active->kind->set_activated(server->active, false);
		server->active = NULL;
		activate_topmost(server);
	}
}

void window_set_state(struct window *window, bool maximized, bool fullscreen)
{
	const bool filled = window->maximized || window->fullscreen, fills = maximized || fullscreen;
	window->maximized = maximized;
	window->fullscreen = fullscreen;
	window->kind->send_state(window);
	if (fills == filled) {
		return;
	}
	if (fills && window->id) {
		window->restored = window_bounds(window);
	}
	const struct wlr_box *box = fills ? &window->server->screen : &window->restored;
	window_resize(window, box->width, box->height);
	window->kind->set_position(window, box->x, box->y);
}

void window_centre(struct window *window)
{
	struct window *parent = window->kind->parent(window);
	struct wlr_box area = parent ? window_bounds(parent) : window->server->screen;
	struct wlr_box bounds = window_bounds(window);
	window->kind->set_position(window, area.x + (area.width - bounds.width) / 2,
	                           area.y + (area.height - bounds.height) / 2);
}

struct wlr_box window_fit_on_screen(struct server *server, struct wlr_box box)
{
	box.x = MAX(0, MIN(box.x, server->screen.width - box.width));
	box.y = MAX(0, MIN(box.y, server->screen.height - box.height));
	return box;
}

void window_map(struct window *window)
{
	struct server *server = window->server;
	struct wlr_box bounds = window_bounds(window);
	if (bounds.width > server->screen.width || bounds.height > server->screen.height) {
		window_resize(window, bounds.width, bounds.height);
	}
	window->id = ++server->last_id;
	wl_list_insert(server->windows.prev, &window->link);
	window_activate(window);
}

void window_unmap(struct window *window)
{
	struct server *server = window->server;
	window->id = 0;
	window->minimized = false;
	wl_list_remove(&window->link);
	if (server->active == window) {
		server->active = NULL;
		activate_topmost(server);
	}
}
