#include "ping.h"

#include <stdlib.h>

#include "surface.h"
#include "x11_window.h"
#include "xdg-shell-protocol.h"

struct ping {
	struct wl_list link; // server.pings
	struct connection *connection;
	json_int_t id;
	struct wlr_xdg_client *app; // only compared: it may have been freed
	json_int_t x11_window;      // 0 for a Wayland app
	uint32_t x11_serial; // 0 until XWayland has answered, and so has passed on the input before the ping
};

/* An app may have bound the shell twice, and answer only where it has windows. XWayland has none. */
static struct wlr_xdg_client *app_of(struct server *server, struct wlr_surface *surface)
{
	struct wlr_xdg_surface *xdg = wlr_xdg_surface_try_from_wlr_surface(surface);
	struct wlr_xdg_client *app;
	wl_list_for_each (app, &server->shell->clients, link) {
		if (xdg ? app == xdg->client : app->client == wl_resource_get_client(surface->resource)) {
			return app;
		}
	}
	return NULL;
}

static struct wlr_xdg_client *if_alive(struct server *server, struct wlr_xdg_client *wanted)
{
	struct wlr_xdg_client *app;
	wl_list_for_each (app, &server->shell->clients, link) {
		if (app == wanted) {
			return app;
		}
	}
	return NULL;
}

void ping_handle(struct request *request)
{
	struct server *server = request->server;
	struct window *window = request->window;
	struct ping *ping = allocate(sizeof(*ping));
	ping->connection = request->connection;
	ping->id = json_integer_value(request->id);
	ping->app = app_of(server, window->kind->surface(window));
	ping->x11_window = window->kind->facts(window).x11 ? window->id : 0;
	wl_list_insert(server->pings.prev, &ping->link);

	surfaces_send_frame_done(server);
	/* The answer to an earlier ping says nothing of the input since then, so that one is replaced. */
	struct wlr_xdg_client *app = ping->app;
	if (app) {
		/* GTK 3 sets the clipboard with the last serial that it has seen, so the seat must know this one. */
		struct wlr_seat_client *client = wlr_seat_client_for_wl_client(server->seat, app->client);
		app->ping_serial =
		    client ? wlr_seat_client_next_serial(client) : wl_display_next_serial(server->display);
		xdg_wm_base_send_ping(app->resource, app->ping_serial);
	}
}

static void destroy(struct ping *ping)
{
	wl_list_remove(&ping->link);
	free(ping);
}

enum outcome { PENDING, ANSWERED, GONE };

static enum outcome advance(struct server *server, struct ping *ping)
{
	/* wlroots has no signal for a pong: it only clears the serial. */
	struct wlr_xdg_client *app = if_alive(server, ping->app);
	if (app && app->ping_serial != 0 && !ping->x11_serial) {
		return PENDING;
	}
	if (!ping->x11_window) {
		return app ? ANSWERED : GONE;
	}
	struct window *window = window_from_id(server, ping->x11_window);
	if (!window) {
		return GONE;
	}
	if (!ping->x11_serial) {
		ping->x11_serial = x11_window_ping(window);
	}
	return x11_window_has_ponged(window, ping->x11_serial) ? ANSWERED : PENDING;
}

void pings_answer(struct server *server)
{
	struct ping *ping, *next;
	wl_list_for_each_safe (ping, next, &server->pings, link) {
		enum outcome outcome = advance(server, ping);
		if (outcome != PENDING) {
			connection_send(ping->connection, json_pack("{sI s{sb}}", "id", ping->id, "result", "answered",
			                                            outcome == ANSWERED));
			destroy(ping);
		}
	}
}

void pings_forget(struct connection *connection)
{
	struct ping *ping, *next;
	wl_list_for_each_safe (ping, next, &connection->endpoint->server->pings, link) {
		if (ping->connection == connection) {
			destroy(ping);
		}
	}
}
