#include "window.h"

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
		if (!only || search.window == only) {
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

void window_fill_screen(struct window *window, bool fills)
{
	if (fills && window->id) {
		window->restored = window_bounds(window);
	}
	struct wlr_box *size = fills ? &window->server->screen : &window->restored;
	window_resize(window, size->width, size->height);
}

void window_centre(struct window *window)
{
	struct window *parent = window->kind->parent(window);
	struct wlr_box area = parent ? window_bounds(parent) : window->server->screen;
	struct wlr_box bounds = window_bounds(window);
	window->x = area.x + (area.width - bounds.width) / 2;
	window->y = area.y + (area.height - bounds.height) / 2;
}

void window_keep_on_screen(struct window *window)
{
	struct wlr_box bounds = window_bounds(window), *screen = &window->server->screen;
	window->x = MAX(0, MIN(window->x, screen->width - bounds.width));
	window->y = MAX(0, MIN(window->y, screen->height - bounds.height));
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
	wl_list_remove(&window->link);
	if (server->active == window) {
		server->active = NULL;
		if (!wl_list_empty(&server->windows)) {
			struct window *top = wl_container_of(server->windows.prev, top, link);
			window_activate(top);
		}
	}
}
