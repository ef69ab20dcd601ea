/* A headless compositor that is driven over the seat protocol (docs/seat-protocol.md). */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wlr/render/pixman.h>
#include <wlr/types/wlr_server_decoration.h>
#include <wlr/types/wlr_text_input_v3.h>
#include <wlr/types/wlr_xdg_activation_v1.h>
#include <wlr/types/wlr_xdg_foreign_registry.h>
#include <wlr/types/wlr_xdg_foreign_v1.h>
#include <wlr/types/wlr_xdg_foreign_v2.h>
#include <wlr/util/log.h>

#include "clipboard.h"
#include "drag.h"
#include "events.h"
#include "ime.h"
#include "keyboard.h"
#include "menus.h"
#include "methods.h"
#include "output.h"
#include "ping.h"
#include "pointer.h"
#include "surface.h"
#include "x11_window.h"
#include "xdg_window.h"

enum { MAX_SCREEN_SIDE = 8192, MAX_SCALE = 4, COMPOSITOR_VERSION = 5, XDG_SHELL_VERSION = 3 };

uint32_t server_time(struct server *server)
{
	return monotonic_milliseconds() + server->skipped_time;
}

void server_settle(struct server *server)
{
	x11_windows_settle(server);
	if (events_announce_windows(server)) {
		server->layout_changed = true;
	}
	if (server->layout_changed) {
		server->layout_changed = false;
		pointer_refocus(server);
	}
	keyboard_refocus(server);
	ime_refocus(server);
	events_announce_damage(server);
	pings_answer(server);
	/* wlroots sends configure events from idle callbacks. */
	wl_event_loop_dispatch_idle(server->loop);
}

static void handle_request_activate(struct wl_listener *listener, void *data)
{
	struct wlr_xdg_activation_v1_request_activate_event *event = data;
	struct window *window = window_from_xdg(wlr_xdg_surface_try_from_wlr_surface(event->surface));
	if (window) {
		window_activate(window);
	}
}

static int handle_signal(int number, void *data)
{
	struct server *server = data;
	server->running = false;
	return 0;
}

static bool create_globals(struct server *server)
{
	struct wl_display *display = server->display;
	/* The backend is never started: nothing is painted until a capture asks, so an idle seat sleeps. */
	struct wlr_backend *backend = compat_create_backend(display);
	struct wlr_renderer *renderer = server->renderer = wlr_pixman_renderer_create();
	if (!backend || !renderer || !wlr_renderer_init_wl_display(renderer, display)) {
		return false;
	}
	output_init(server, backend);

	server->compositor = wlr_compositor_create(display, COMPOSITOR_VERSION, renderer);
	surfaces_init(server, server->compositor);
	wlr_subcompositor_create(display);
	server->shell = wlr_xdg_shell_create(display, XDG_SHELL_VERSION);
	/* A late pong still counts: the clients of the seat protocol have deadlines of their own. */
	server->shell->ping_timeout = 0;

	/* Apps are told that the compositor draws their title bars, and it draws none. */
	server->decorations = wlr_xdg_decoration_manager_v1_create(display);
	server->old_decorations = wlr_server_decoration_manager_create(display);
	wlr_server_decoration_manager_set_default_mode(server->old_decorations,
	                                               WLR_SERVER_DECORATION_MANAGER_MODE_SERVER);
	server->activation = wlr_xdg_activation_v1_create(display);
	listen_to(&server->activation->events.request_activate, &server->request_activate,
	          handle_request_activate);

	/* An app names its window to the portal by these. */
	struct wlr_xdg_foreign_registry *foreign = wlr_xdg_foreign_registry_create(display);
	wlr_xdg_foreign_v1_create(display, foreign);
	wlr_xdg_foreign_v2_create(display, foreign);

	server->text_inputs = wlr_text_input_manager_v3_create(display);
	server->seat = wlr_seat_create(display, "seat0");
	wlr_seat_set_capabilities(server->seat, WL_SEAT_CAPABILITY_POINTER | WL_SEAT_CAPABILITY_KEYBOARD |
	                                            (server->has_touch ? WL_SEAT_CAPABILITY_TOUCH : 0));
	clipboard_init(server);
	drag_init(server);
	return true;
}

static int parse_side(const char *text)
{
	char *end;
	long side = strtol(text, &end, 10);
	return *end == '\0' && side > 0 && side <= MAX_SCREEN_SIDE ? side : 0;
}

static bool parse_flags(struct server *server, char **flags)
{
	for (; *flags; flags++) {
		bool *flag = strcmp(*flags, "--global-menu") == 0  ? &server->has_global_menu
		             : strcmp(*flags, "--touch") == 0      ? &server->has_touch
		             : strcmp(*flags, "--key-repeat") == 0 ? &server->has_key_repeat
		                                                   : NULL;
		if (!flag) {
			return false;
		}
		*flag = true;
	}
	return true;
}

static int fail(const char *reason)
{
	fprintf(stderr, "hands-seat: %s\n", reason);
	return 1;
}

int main(int argc, char **argv)
{
	static struct server server = {.running = true, .epoch = 1};
	if (argc < 7 || !parse_flags(&server, argv + 7) || !(server.screen.width = parse_side(argv[3])) ||
	    !(server.screen.height = parse_side(argv[4])) ||
	    !((server.scale = atof(argv[5])) >= 1 && server.scale <= MAX_SCALE)) {
		return fail("usage: hands-seat SEAT_SOCKET WAYLAND_DISPLAY WIDTH HEIGHT SCALE KEYBOARD_LAYOUT "
		            "[--global-menu] [--touch] [--key-repeat]");
	}
	/* An app may close the pipe that it asked for the clipboard through. */
	signal(SIGPIPE, SIG_IGN);
	wlr_log_init(WLR_ERROR, NULL);
	wl_list_init(&server.windows);
	wl_list_init(&server.pings);
	server.display = wl_display_create();
	server.loop = wl_display_get_event_loop(server.display);
	wl_event_loop_add_signal(server.loop, SIGTERM, handle_signal, &server);

	if (!create_globals(&server)) {
		return fail("cannot create the headless backend");
	}
	if (!keyboard_init(&server, argv[6])) {
		return fail("cannot compile the keymap: is xkb-data installed?");
	}
	pointer_init(&server);
	menus_init(&server);
	server.endpoint = (struct endpoint){.server = &server, .service = &SEAT_SERVICE, .loop = server.loop};
	if (wl_display_add_socket(server.display, argv[2]) < 0 || !endpoint_listen(&server.endpoint, argv[1])) {
		perror("hands-seat: cannot listen");
		return 1;
	}
	puts("ready");
	fflush(stdout);

	while (server.running) {
		server_settle(&server);
		wl_display_flush_clients(server.display);
		endpoint_flush(&server.endpoint);
		wl_event_loop_dispatch(server.loop, -1);
	}
	wl_display_destroy_clients(server.display);
	return 0;
}
