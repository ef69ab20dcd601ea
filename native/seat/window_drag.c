/* An app that draws its own title bar and edges asks the compositor to move or resize its window. */
#include "window_drag.h"

#include <math.h>
#include <sys/param.h>
#include <wlr/util/edges.h>

void window_drag_note_press(struct server *server, double x, double y)
{
	struct window_drag *drag = &server->window_drag;
	if (!drag->window) {
		drag->press_x = drag->x = x;
		drag->press_y = drag->y = y;
	}
}

void window_drag_begin(struct window *window, uint32_t edges)
{
	struct server *server = window->server;
	struct window_drag *drag = &server->window_drag;
	const bool is_held =
	    server->seat->pointer_state.button_count > 0 || wlr_seat_touch_num_points(server->seat) > 0;
	if (!is_held || !window->id || window->fullscreen || (edges && window->maximized)) {
		return;
	}
	drag->window = window->id;
	drag->edges = edges;
	drag->start = window_bounds(window);
	/* The pointer has mostly moved on since the press. */
	window_drag_follow(server, drag->x, drag->y);
	server->layout_changed = true;
}

static void resize(struct window *window, const struct window_drag *drag, int dx, int dy)
{
	const struct window_facts facts = window->kind->facts(window);
	const struct wlr_box start = drag->start;
	const bool is_left = drag->edges & WLR_EDGE_LEFT, is_top = drag->edges & WLR_EDGE_TOP;
	const int width = MAX(MAX(1, facts.min_width), start.width + (is_left                        ? -dx
	                                                              : drag->edges & WLR_EDGE_RIGHT ? dx
	                                                                                             : 0));
	const int height = MAX(MAX(1, facts.min_height), start.height + (is_top                          ? -dy
	                                                                 : drag->edges & WLR_EDGE_BOTTOM ? dy
	                                                                                                 : 0));
	window_resize(window, width, height);
	window->kind->set_position(window, start.x + (is_left ? start.width - width : 0),
	                           start.y + (is_top ? start.height - height : 0));
}

bool window_drag_follow(struct server *server, double x, double y)
{
	struct window_drag *drag = &server->window_drag;
	struct window *window = window_from_id(server, drag->window);
	drag->x = x;
	drag->y = y;
	const int dx = round(x - drag->press_x), dy = round(y - drag->press_y);
	if (!window) {
		return false;
	}
	if (window->maximized && (dx || dy)) {
		window_set_state(window, false, false);
		drag->start.x = drag->press_x - window->restored.width / 2;
	}
	if (drag->edges) {
		resize(window, drag, dx, dy);
	} else if (!window->maximized) {
		window->kind->set_position(window, drag->start.x + dx, drag->start.y + dy);
	}
	return true;
}

bool window_drag_is_active(struct server *server)
{
	return server->window_drag.window != 0;
}

void window_drag_end(struct server *server)
{
	server->window_drag.window = 0;
}
