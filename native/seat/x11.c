#include "x11.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "x11_window.h"

/* wlroots takes the first free one of these. */
enum { DISPLAYS = 33 };
enum { MAX_TEXT_WORDS = 256 };
#define SOCKET_FOLDER "/tmp/.X11-unix"
#define SOCKET_PATH SOCKET_FOLDER "/X%d"
#define LOCK_PATH "/tmp/.X%d-lock"

static const char *const ATOM_NAMES[ATOM_COUNT] = {
    [ATOM_WM_PROTOCOLS] = "WM_PROTOCOLS",
    [ATOM_PING] = "_NET_WM_PING",
    [ATOM_FRAME_EXTENTS] = "_NET_FRAME_EXTENTS",
    [ATOM_TYPE_SPLASH] = "_NET_WM_WINDOW_TYPE_SPLASH",
    [ATOM_TYPE_TOOLTIP] = "_NET_WM_WINDOW_TYPE_TOOLTIP",
    [ATOM_TYPE_DND] = "_NET_WM_WINDOW_TYPE_DND",
    [ATOM_STATE] = "_NET_WM_STATE",
    [ATOM_STATE_MODAL] = "_NET_WM_STATE_MODAL",
};

static xcb_atom_t intern(xcb_connection_t *connection, const char *name)
{
	xcb_intern_atom_reply_t *reply =
	    xcb_intern_atom_reply(connection, xcb_intern_atom(connection, false, strlen(name), name), NULL);
	xcb_atom_t atom = reply ? reply->atom : XCB_NONE;
	free(reply);
	return atom;
}

/* wlroots restarts XWayland only if it has run for five seconds. Else the next X11 app would wait for ever.
 */
static _Noreturn void end_with_xwayland(void)
{
	fputs("hands-seat: XWayland has ended\n", stderr);
	exit(EXIT_FAILURE);
}

static int handle_events(int socket, uint32_t mask, void *data)
{
	struct x11 *x11 = data;
	for (xcb_generic_event_t *event; (event = xcb_poll_for_event(x11->connection)); free(event)) {
		const uint32_t *words = ((xcb_client_message_event_t *)event)->data.data32;
		if ((event->response_type & 0x7f) == XCB_CLIENT_MESSAGE && words[0] == x11->atoms[ATOM_PING]) {
			x11_window_ponged(x11, words[2], words[1]);
		}
	}
	if (xcb_connection_has_error(x11->connection)) {
		end_with_xwayland();
	}
	return 0;
}

bool x11_owns(struct server *server, struct wlr_surface *surface)
{
	return surface && server->x11 &&
	       wl_resource_get_client(surface->resource) == server->x11->xwayland->server->client;
}

uint32_t x11_send_ping(struct x11 *x11, xcb_window_t window)
{
	/* wlroots' own ping has no serial, and takes ten seconds of silence for an answer. */
	xcb_client_message_event_t event = {
	    .response_type = XCB_CLIENT_MESSAGE,
	    .format = 32,
	    .window = window,
	    .type = x11->atoms[ATOM_WM_PROTOCOLS],
	    .data.data32 = {x11->atoms[ATOM_PING], ++x11->last_ping, window},
	};
	xcb_send_event(x11->connection, false, window, XCB_EVENT_MASK_NO_EVENT, (const char *)&event);
	xcb_flush(x11->connection);
	return x11->last_ping;
}

/* A grab on an unmapped window always fails, and its status tells whether an app holds one. */
void x11_probe_grab(struct x11 *x11)
{
	xcb_connection_t *connection = x11->connection;
	if (!connection) {
		return;
	}
	const uint8_t mode = XCB_GRAB_MODE_ASYNC;
	xcb_grab_pointer_cookie_t cookie =
	    xcb_grab_pointer(connection, false, x11->unseen, 0, mode, mode, XCB_NONE, XCB_NONE, XCB_CURRENT_TIME);
	xcb_grab_pointer_reply_t *reply = xcb_grab_pointer_reply(connection, cookie, NULL);
	x11->is_grabbed = reply && reply->status == XCB_GRAB_STATUS_ALREADY_GRABBED;
	free(reply);
	/* Events that came before the reply are off the socket now. */
	handle_events(-1, 0, x11);
}

char *x11_read_text(struct x11 *x11, xcb_window_t window, const char *name)
{
	xcb_connection_t *connection = x11->connection;
	if (!connection) {
		return NULL;
	}
	xcb_get_property_cookie_t cookie = xcb_get_property(connection, false, window, intern(connection, name),
	                                                    XCB_GET_PROPERTY_TYPE_ANY, 0, MAX_TEXT_WORDS);
	xcb_get_property_reply_t *reply = xcb_get_property_reply(connection, cookie, NULL);
	char *text = reply && reply->format == 8
	                 ? strndup(xcb_get_property_value(reply), xcb_get_property_value_length(reply))
	                 : NULL;
	free(reply);
	handle_events(-1, 0, x11);
	return text;
}

/* wlroots misses a state that is set just after its window is made, and overwrites it at the map request. */
static void read_modal_state(struct x11 *x11, struct wlr_xwayland_surface *surface)
{
	xcb_get_property_cookie_t cookie = xcb_get_property(
	    x11->connection, false, surface->window_id, x11->atoms[ATOM_STATE], XCB_ATOM_ATOM, 0, MAX_TEXT_WORDS);
	xcb_get_property_reply_t *reply = xcb_get_property_reply(x11->connection, cookie, NULL);
	for (uint32_t index = 0; reply && reply->format == 32 && index < reply->value_len; index++) {
		surface->modal |=
		    ((xcb_atom_t *)xcb_get_property_value(reply))[index] == x11->atoms[ATOM_STATE_MODAL];
	}
	free(reply);
	handle_events(-1, 0, x11);
}

static void stop_watching_file_socket(struct x11 *x11)
{
	if (x11->file_socket) {
		wl_event_source_remove(x11->file_socket);
		x11->file_socket = NULL;
	}
}

static void handle_ready(struct wl_listener *listener, void *data)
{
	struct x11 *x11 = wl_container_of(listener, x11, ready);
	/* While wlroots keeps the listening sockets too, a connection to an XWayland that has died would block.
	 */
	stop_watching_file_socket(x11);
	int *listening = x11->xwayland->server->x_fd;
	for (size_t i = 0; i < 2; i++) {
		close(listening[i]);
		listening[i] = -1;
	}
	xcb_connection_t *connection = xcb_connect(x11->xwayland->display_name, NULL);
	if (xcb_connection_has_error(connection)) {
		end_with_xwayland();
	}
	/* It starts in the middle, where windows open. The round trips below see this through before one does. */
	xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(connection)).data->root;
	xcb_warp_pointer(connection, XCB_NONE, root, 0, 0, 0, 0, X11_FAR_CORNER, X11_FAR_CORNER);
	for (size_t i = 0; i < ATOM_COUNT; i++) {
		x11->atoms[i] = intern(connection, ATOM_NAMES[i]);
	}
	/* Apps send their pongs to the root window: GTK for the one mask, and Qt for the other. */
	xcb_change_window_attributes(
	    connection, root, XCB_CW_EVENT_MASK,
	    &(uint32_t){XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_STRUCTURE_NOTIFY});
	x11->unseen = xcb_generate_id(connection);
	xcb_create_window(connection, 0, x11->unseen, root, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY,
	                  XCB_COPY_FROM_PARENT, 0, NULL);
	xcb_flush(connection);
	x11->connection = connection;
	wl_event_loop_add_fd(x11->server->loop, xcb_get_file_descriptor(connection), WL_EVENT_READABLE,
	                     handle_events, x11);
}

static void handle_client_destroy(struct wl_listener *listener, void *data)
{
	struct x11 *x11 = wl_container_of(listener, x11, client_destroy);
	if (x11->server->running) {
		end_with_xwayland();
	}
}

/* wlroots 0.15 has no event for XWayland's start. */
static void handle_new_client(struct wl_listener *listener, void *data)
{
	struct x11 *x11 = wl_container_of(listener, x11, new_client);
	if (wl_client_get_fd(data) == x11->xwayland->server->wl_fd[0]) {
		x11->client_destroy.notify = handle_client_destroy;
		wl_client_add_destroy_listener(data, &x11->client_destroy);
	}
}

static void handle_new_surface(struct wl_listener *listener, void *data)
{
	struct x11 *x11 = wl_container_of(listener, x11, new_surface);
	struct wlr_xwayland_surface *surface = data;
	/* Until they are told that there is no frame, AWT and JavaFX allow for a title bar that they guess at. */
	if (x11->connection && !surface->override_redirect) {
		xcb_change_property(x11->connection, XCB_PROP_MODE_REPLACE, surface->window_id,
		                    x11->atoms[ATOM_FRAME_EXTENTS], XCB_ATOM_CARDINAL, 32, 4, (uint32_t[4]){0});
		read_modal_state(x11, surface);
	}
	x11_window_create(x11, surface);
}

/*
 * wlroots replaces a display's socket file if it sees no lock for it, as in a container that shares its
 * host's sockets. It passes over a display whose abstract name is taken. Returns the socket that takes it, or
 * -1.
 */
static int shield(int display)
{
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	char *path = address.sun_path + 1;
	int length = snprintf(path, sizeof(address.sun_path) - 1, SOCKET_PATH, display);
	int holder = access(path, F_OK) == 0 ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
	if (holder >= 0) {
		bind(holder, (struct sockaddr *)&address, offsetof(struct sockaddr_un, sun_path) + 1 + length);
	}
	return holder;
}

/* wlroots starts XWayland once an app connects to one of its own sockets. */
static int start_xwayland(int file, uint32_t mask, void *data)
{
	struct x11 *x11 = data;
	stop_watching_file_socket(x11);
	struct sockaddr_un address;
	socklen_t size = sizeof(address);
	int knock = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	if (getsockname(x11->xwayland->server->x_fd[0], (struct sockaddr *)&address, &size) == 0) {
		(void)!connect(knock, (struct sockaddr *)&address, size);
	}
	close(knock);
	return 0;
}

/* A sandbox cannot reach an abstract socket. This one takes the place of the file that wlroots has made. */
static void listen_in_runtime_folder(struct x11 *x11)
{
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	snprintf(address.sun_path, sizeof(address.sun_path), "%s/x11", getenv("XDG_RUNTIME_DIR"));
	int file = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), *own = &x11->xwayland->server->x_fd[1];
	if (bind(file, (struct sockaddr *)&address, sizeof(address)) != 0 || listen(file, SOMAXCONN) != 0) {
		close(file);
		return;
	}
	close(*own);
	*own = file;
	x11->file_socket = wl_event_loop_add_fd(x11->server->loop, file, WL_EVENT_READABLE, start_xwayland, x11);
}

static struct wlr_xwayland *open_display(struct server *server)
{
	/* wlroots would make it for this user alone, and no other could then start an X server. */
	if (mkdir(SOCKET_FOLDER, 0755) == 0) {
		chmod(SOCKET_FOLDER, 01777);
	}
	int shields[DISPLAYS];
	for (int display = 0; display < DISPLAYS; display++) {
		shields[display] = shield(display);
	}
	struct wlr_xwayland *xwayland = wlr_xwayland_create(server->display, server->compositor, true);
	for (int display = 0; display < DISPLAYS; display++) {
		if (shields[display] >= 0) {
			close(shields[display]);
		}
	}
	/* The abstract socket is enough for apps and keeps the number taken, and a killed seat leaves none
	 * behind. */
	if (xwayland) {
		char path[32];
		snprintf(path, sizeof(path), SOCKET_PATH, xwayland->server->display);
		unlink(path);
		snprintf(path, sizeof(path), LOCK_PATH, xwayland->server->display);
		unlink(path);
	}
	return xwayland;
}

void x11_handle(struct request *request)
{
	struct server *server = request->server;
	if (!server->x11) {
		struct wlr_xwayland *xwayland = open_display(server);
		if (!xwayland) {
			request_fail(request, "failed",
			             "Xwayland is not installed, or no display from :0 to :32 is free");
			return;
		}
		struct x11 *x11 = server->x11 = allocate(sizeof(*x11));
		x11->server = server;
		x11->xwayland = xwayland;
		wl_list_init(&x11->windows);
		listen_in_runtime_folder(x11);
		wlr_xwayland_set_seat(xwayland, server->seat);
		listen_to(&xwayland->events.ready, &x11->ready, handle_ready);
		listen_to(&xwayland->events.new_surface, &x11->new_surface, handle_new_surface);
		x11->new_client.notify = handle_new_client;
		wl_display_add_client_created_listener(server->display, &x11->new_client);
	}
	request_reply(request, json_pack("{ss}", "display", server->x11->xwayland->display_name));
}
