#ifndef HANDS_X11_H
#define HANDS_X11_H

#include "window.h"

enum x11_atom {
	ATOM_WM_PROTOCOLS,
	ATOM_PING,
	ATOM_FRAME_EXTENTS,
	ATOM_TYPE_SPLASH,
	ATOM_TYPE_TOOLTIP,
	ATOM_TYPE_DND,
	ATOM_STATE,
	ATOM_STATE_MODAL,
	ATOM_COUNT,
};

/* Where the X pointer rests while the seat's is over no X11 window. XWayland clamps it to the screen. */
enum { X11_FAR_CORNER = 16384 };

/* XWayland, with a connection to it beside that of wlroots' window manager. */
struct x11 {
	struct server *server;
	struct wlr_xwayland *xwayland;
	struct wl_list windows;       // x11_window.link, in the order in which they were last shown
	xcb_connection_t *connection; // NULL until XWayland is ready
	xcb_atom_t atoms[ATOM_COUNT];
	xcb_window_t unseen;                 // never mapped
	struct wl_event_source *file_socket; // watched until XWayland starts
	uint32_t last_ping;
	bool is_grabbed;
	bool has_had_key;

	struct wl_listener ready;
	struct wl_listener new_surface;
	struct wl_listener new_client;
	struct wl_listener client_destroy;
};

/* Opens the display. XWayland itself starts when an app connects to it. */
void x11_handle(struct request *request);

/* False for NULL. */
bool x11_owns(struct server *server, struct wlr_surface *surface);

/* Sends _NET_WM_PING, and returns its serial. */
uint32_t x11_send_ping(struct x11 *x11, xcb_window_t window);

/* A text property of a window, which the caller frees. NULL if there is none. */
char *x11_read_text(struct x11 *x11, xcb_window_t window, const char *name);

/* Brings is_grabbed up to date. */
void x11_probe_grab(struct x11 *x11);

#endif
