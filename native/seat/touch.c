#include "touch.h"

#include "surface.h"
#include "window_drag.h"

/* By finger: where the surface that it came down on had its corner. A finger stays with that surface. */
static struct {
	double x, y;
} origins[MAX_FINGERS];

static bool has_open_frame;

static bool put_down(struct request *request, const struct input_step *event)
{
	struct server *server = request->server;
	struct hit hit = windows_hit_test(server, NULL, event->x, event->y);
	if (event->surface && event->surface != surface_id(hit.surface)) {
		return request_fail(request, "wrong_target", "another surface is under the finger");
	}
	if (!hit.surface) {
		/* As a click on the background does, this closes a menu. */
		wlr_seat_touch_end_grab(server->seat);
		return true;
	}
	if (!wlr_seat_touch_has_grab(server->seat)) {
		window_activate(hit.window);
		server_settle(server);
	}
	origins[event->finger].x = event->x - hit.x;
	origins[event->finger].y = event->y - hit.y;
	window_drag_note_press(server, event->x, event->y);
	wlr_seat_touch_notify_down(server->seat, hit.surface, server_time(server), event->finger, hit.x, hit.y);
	return true;
}

bool touch_deliver(struct request *request, const struct input_step *event)
{
	struct server *server = request->server;
	const bool is_down = wlr_seat_touch_get_point(server->seat, event->finger) != NULL;
	has_open_frame = true;
	if (event->phase == TOUCH_DOWN) {
		return is_down ? request_fail(request, "bad_request", "the finger %d is down already", event->finger)
		               : put_down(request, event);
	}
	if (event->phase == TOUCH_UP && is_down) {
		window_drag_end(server);
		wlr_seat_touch_notify_up(server->seat, server_time(server), event->finger);
	} else if (is_down && !window_drag_follow(server, event->x, event->y)) {
		wlr_seat_touch_notify_motion(server->seat, server_time(server), event->finger,
		                             event->x - origins[event->finger].x,
		                             event->y - origins[event->finger].y);
	}
	return true;
}

void touch_end_frame(struct server *server)
{
	if (has_open_frame) {
		has_open_frame = false;
		wlr_seat_touch_notify_frame(server->seat);
	}
}

void touch_cancel_all(struct server *server)
{
	for (int finger = 0; finger < MAX_FINGERS; finger++) {
		struct wlr_touch_point *point = wlr_seat_touch_get_point(server->seat, finger);
		if (point && point->surface) {
			compat_cancel_touch(server->seat, point);
		}
		/* wlroots keeps a finger whose surface has gone. */
		if (wlr_seat_touch_get_point(server->seat, finger)) {
			wlr_seat_touch_notify_up(server->seat, server_time(server), finger);
		}
	}
}
