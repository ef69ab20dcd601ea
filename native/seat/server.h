#ifndef HANDS_SERVER_H
#define HANDS_SERVER_H

#include <jansson.h>
#include <stdbool.h>
#include <wayland-server-core.h>

#include "compat.h"
#include "keys.h"
#include "request.h"

/* A move or a resize of a window by the pointer or a finger. */
struct window_drag {
	json_int_t window; // 0 while there is none
	uint32_t edges;
	struct wlr_box start;
	double press_x, press_y, x, y;
};

struct server {
	struct wl_display *display;
	struct wl_event_loop *loop;
	struct wlr_renderer *renderer;
	struct wlr_compositor *compositor;
	struct wlr_output *output;
	struct wlr_seat *seat;
	struct wlr_xdg_shell *shell;
	struct wlr_xdg_activation_v1 *activation;
	struct wlr_xdg_decoration_manager_v1 *decorations;
	struct wlr_server_decoration_manager *old_decorations;
	struct wlr_text_input_manager_v3 *text_inputs;
	struct x11 *x11; // NULL until a client asks for it
	struct wlr_box screen;
	double scale;
	bool running;
	struct endpoint endpoint;
	bool has_global_menu; // apps are told that the desktop shows their menu bars
	bool has_touch, has_key_repeat;

	struct wl_list surfaces; // surface.link
	struct wl_list windows;  // window.link: the mapped ones, bottom first
	struct wl_list pings;    // ping.link
	struct window *active;
	json_int_t last_id;
	json_t *announced_windows;
	bool layout_changed;

	struct wl_event_source *frame_timer;
	bool frame_timer_armed;

	struct keys keys;
	struct wlr_keyboard *keyboard; // carries the keymap that apps have
	struct pointer *pointer;
	struct connection *input_owner;
	json_int_t epoch;
	bool has_person;
	uint32_t takeover_serial;
	bool has_persons_clipboard;
	struct wlr_data_source *clipboard_after_person;
	json_int_t drags_begun;
	bool drop_refused;
	struct window_drag window_drag;
	uint32_t skipped_time;

	struct wl_listener new_surface;
	struct wl_listener request_set_selection;
	struct wl_listener request_set_primary_selection;
	struct wl_listener request_start_drag;
	struct wl_listener request_activate;
};

/* Brings placement, focus and the clients of the seat protocol up to date with what the apps have done. */
void server_settle(struct server *server);

/* The timestamp for an input event, in milliseconds. */
uint32_t server_time(struct server *server);

static inline void listen_to(struct wl_signal *signal, struct wl_listener *listener, wl_notify_func_t notify)
{
	listener->notify = notify;
	wl_signal_add(signal, listener);
}

#endif
