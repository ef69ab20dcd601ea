#include "ping.h"

#include <stdlib.h>

#include "surface.h"

struct ping {
	struct wl_list link; // server.pings
	struct connection *connection;
	json_int_t id;
	struct wlr_xdg_client *app; // only compared: it may have been freed
};

void ping_handle(struct request *request)
{
	struct ping *ping = allocate(sizeof(*ping));
	ping->connection = request->connection;
	ping->id = json_integer_value(request->id);
	ping->app = request->window->xdg->client;
	wl_list_insert(request->server->pings.prev, &ping->link);

	surfaces_send_frame_done(request->server);
	/* The answer to an earlier ping says nothing of the input since then, so that one is replaced. */
	ping->app->ping_serial = 0;
	wlr_xdg_surface_ping(request->window->xdg);
}

static void destroy(struct ping *ping)
{
	wl_list_remove(&ping->link);
	free(ping);
}

static struct wlr_xdg_client *find_app(struct server *server, struct ping *ping)
{
	struct wlr_xdg_client *app;
	wl_list_for_each (app, &server->shell->clients, link) {
		if (app == ping->app) {
			return app;
		}
	}
	return NULL;
}

void pings_answer(struct server *server)
{
	struct ping *ping, *next;
	wl_list_for_each_safe (ping, next, &server->pings, link) {
		/* wlroots has no signal for a pong: it only clears the serial. */
		struct wlr_xdg_client *app = find_app(server, ping);
		if (!app || app->ping_serial == 0) {
			connection_send(ping->connection,
			                json_pack("{sI s{sb}}", "id", ping->id, "result", "answered", app != NULL));
			destroy(ping);
		}
	}
}

void pings_forget(struct connection *connection)
{
	struct ping *ping, *next;
	wl_list_for_each_safe (ping, next, &connection->server->pings, link) {
		if (ping->connection == connection) {
			destroy(ping);
		}
	}
}
