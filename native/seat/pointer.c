#include "pointer.h"

#include <linux/input-event-codes.h>
#include <math.h>
#include <stdlib.h>

#include "window_drag.h"
#include "x11.h"

/* libinput's value for one click of a wheel. */
static const double DEGREES_PER_NOTCH = 15;

struct pointer {
	bool on_screen;
	double x, y;
	uint32_t held; // a bit per button, from BTN_LEFT
	bool has_x11_window_moved;
};

void pointer_init(struct server *server)
{
	server->pointer = allocate(sizeof(*server->pointer));
}

struct focus_search {
	struct server *server;
	struct hit hit;
};

static void find_focused(struct wlr_surface *surface, int x, int y, void *data)
{
	struct focus_search *search = data;
	struct pointer *pointer = search->server->pointer;
	if (surface == search->server->seat->pointer_state.focused_surface) {
		search->hit = (struct hit){.surface = surface, .x = pointer->x - x, .y = pointer->y - y};
	}
}

static struct hit pick(struct server *server)
{
	struct pointer *pointer = server->pointer;
	struct focus_search search = {.server = server};
	if (window_drag_is_active(server)) {
		return search.hit;
	}
	/* A held button keeps the pointer on the surface that was pressed, unless a menu has grabbed it. */
	if (pointer->held && !wlr_seat_pointer_has_grab(server->seat)) {
		struct window *window;
		wl_list_for_each (window, &server->windows, link) {
			window->kind->for_each_surface(window, find_focused, &search);
		}
		return search.hit;
	}
	return pointer->on_screen ? windows_hit_test(server, NULL, pointer->x, pointer->y) : search.hit;
}

static void refocus(struct server *server, bool forces_motion)
{
	struct wlr_seat *seat = server->seat;
	struct hit hit = pick(server);
	/* XWayland keeps its pointer where it last was, and with it the widget there hovered. */
	if (x11_owns(server, seat->pointer_state.focused_surface) && !x11_owns(server, hit.surface) &&
	    !server->pointer->held) {
		wlr_seat_pointer_notify_motion(seat, server_time(server), X11_FAR_CORNER, X11_FAR_CORNER);
		wlr_seat_pointer_notify_frame(seat);
	}
	if (!hit.surface) {
		compat_focus_pointer(seat, NULL, 0, 0);
		return;
	}
	if (hit.surface != seat->pointer_state.focused_surface) {
		compat_focus_pointer(seat, hit.surface, hit.x, hit.y);
		/* Menus select on motion, not on enter, and wlroots drops a motion to where the pointer is. */
		if (forces_motion) {
			wlr_seat_pointer_warp(seat, -1, -1);
		}
	}
	wlr_seat_pointer_notify_motion(seat, server_time(server), hit.x, hit.y);
	wlr_seat_pointer_notify_frame(seat);
}

void pointer_refocus(struct server *server)
{
	/* A menu that opens under a held button would take motion for a drag, and the release for a choice. */
	refocus(server, !server->pointer->held);
}

void pointer_note_x11_move(struct server *server)
{
	server->pointer->has_x11_window_moved = true;
}

/* Returns whether the pointer's place on its surface has to be sent again, which wlroots then does not drop.
 */
static bool forget_x11_place(struct server *server)
{
	const bool is_stale = server->pointer->has_x11_window_moved && !server->pointer->held &&
	                      x11_owns(server, server->seat->pointer_state.focused_surface);
	server->pointer->has_x11_window_moved = false;
	if (is_stale) {
		wlr_seat_pointer_warp(server->seat, -1, -1);
	}
	return is_stale;
}

void pointer_move(struct server *server, double x, double y)
{
	forget_x11_place(server);
	server->pointer->on_screen = true;
	server->pointer->x = x;
	server->pointer->y = y;
	window_drag_follow(server, x, y);
	refocus(server, true);
}

void pointer_leave(struct server *server)
{
	server->pointer->on_screen = false;
	refocus(server, true);
}

void pointer_button(struct server *server, uint32_t button, bool down)
{
	struct pointer *pointer = server->pointer;
	uint32_t bit = 1u << (button - BTN_LEFT);
	if (down == ((pointer->held & bit) != 0)) {
		return;
	}
	if (forget_x11_place(server)) {
		refocus(server, true);
	}
	struct window *pressed = down ? pick(server).window : NULL;
	if (pressed && !wlr_seat_pointer_has_grab(server->seat)) {
		window_activate(pressed);
		server_settle(server);
	}
	pointer->held ^= bit;
	if (down) {
		window_drag_note_press(server, pointer->x, pointer->y);
	} else if (!pointer->held) {
		window_drag_end(server);
	}
	wlr_seat_pointer_notify_button(server->seat, server_time(server), button, COMPAT_BUTTON_STATE(down));
	wlr_seat_pointer_notify_frame(server->seat);
	server->layout_changed |= !pointer->held;
}

static void notify_wheel(struct server *server, bool horizontal, double notches, int clicks, bool is_smooth)
{
	compat_notify_wheel(server->seat, server_time(server), horizontal, notches * DEGREES_PER_NOTCH,
	                    clicks * COMPAT_WHEEL_NOTCH, is_smooth);
	wlr_seat_pointer_notify_frame(server->seat);
}

/* Part of a notch has no click, as on a wheel that turns freely. */
static void turn_wheel(struct server *server, bool horizontal, double notches)
{
	int sign = notches < 0 ? -1 : 1;
	for (double left = fabs(notches); left > 0; left--) {
		notify_wheel(server, horizontal, sign * fmin(left, 1), left < 1 ? 0 : sign, false);
	}
}

void pointer_wheel(struct server *server, double notches_x, double notches_y)
{
	turn_wheel(server, true, notches_x);
	turn_wheel(server, false, notches_y);
}

void pointer_glide(struct server *server, double notches_x, double notches_y)
{
	if (notches_x != 0) {
		notify_wheel(server, true, notches_x, 0, true);
	}
	// wlroots sends a distance of 0 as the end of a scroll.
	if (notches_y != 0 || notches_x == 0) {
		notify_wheel(server, false, notches_y, 0, true);
	}
}

void pointer_release_all(struct server *server)
{
	for (uint32_t button = BTN_LEFT; button <= BTN_EXTRA; button++) {
		pointer_button(server, button, false);
	}
}
