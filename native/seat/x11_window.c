/* The windows of X11 apps. Their menus and tooltips are windows too, and become popups of another. */
#include "x11_window.h"

#include <stdlib.h>
#include <sys/param.h>
#include <xcb/xcb_icccm.h>

#include "pointer.h"
#include "window_drag.h"

struct x11_window {
	struct window base;
	struct x11 *x11;
	struct wl_list link; // x11.windows
	struct wlr_xwayland_surface *x;
	json_int_t owner; // for a popup that shows, the id of its window
	json_int_t above; // the id of the window that XWayland was last told to put it on
	uint32_t last_pong;

	struct wl_listener destroy;
	struct wl_listener request_configure;
	struct wl_listener request_maximize;
	struct wl_listener request_fullscreen;
	struct wl_listener request_activate;
	struct wl_listener request_minimize;
	struct wl_listener request_move;
	struct wl_listener request_resize;
};

static struct x11_window *from_window(struct window *window)
{
	return (struct x11_window *)window;
}

static bool contains(const xcb_atom_t *atoms, size_t count, xcb_atom_t wanted)
{
	while (count > 0 && atoms[count - 1] != wanted) {
		count--;
	}
	return count > 0;
}

static bool has_type(struct x11_window *window, enum x11_atom type)
{
	return contains(window->x->window_type, window->x->window_type_len, window->x11->atoms[type]);
}

static bool is_painted(struct x11_window *window)
{
	return window->x->surface && wlr_surface_has_buffer(window->x->surface);
}

static struct wlr_surface *get_surface(struct window *window)
{
	return from_window(window)->x->surface;
}

static struct wlr_box get_size(struct window *window)
{
	struct wlr_surface *surface = get_surface(window);
	return surface ? (struct wlr_box){0, 0, surface->current.width, surface->current.height}
	               : (struct wlr_box){0};
}

static struct window *get_parent(struct window *window)
{
	struct wlr_xwayland_surface *x = from_window(window)->x->parent;
	struct x11_window *parent = x ? x->data : NULL;
	return parent ? window_from_id(window->server, parent->owner ? parent->owner : parent->base.id) : NULL;
}

static struct window_facts get_facts(struct window *base)
{
	struct x11_window *window = from_window(base), *other;
	struct wlr_xwayland_surface *x = window->x;
	struct window_facts facts = {
	    .pid = x->pid,
	    .title = x->title,
	    .app_id = x->class,
	    .min_width = x->size_hints ? x->size_hints->min_width : 0,
	    .min_height = x->size_hints ? x->size_hints->min_height : 0,
	    .maximized = base->maximized,
	    .fullscreen = base->fullscreen,
	    .decorated = !x->override_redirect && x->decorations == WLR_XWAYLAND_SURFACE_DECORATIONS_ALL,
	    .splash = has_type(window, ATOM_TYPE_SPLASH),
	    .modal = x->modal,
	    .x11 = true,
	};
	wl_list_for_each (other, &window->x11->windows, link) {
		facts.opening |= other->x->pid == x->pid && other->x->surface && !is_painted(other);
	}
	return facts;
}

static void for_each_surface(struct window *base, surface_visitor visit, void *data)
{
	struct x11_window *window = from_window(base), *popup;
	if (is_painted(window)) {
		visit(window->x->surface, base->x, base->y, data);
	}
	wl_list_for_each (popup, &window->x11->windows, link) {
		if (popup->owner == base->id && is_painted(popup)) {
			visit(popup->x->surface, popup->x->x, popup->x->y, data);
		}
	}
}

static void set_activated(struct window *window, bool activated)
{
	wlr_xwayland_surface_activate(from_window(window)->x, activated);
}

/* A limit that is not above 0 is none. */
static int clamp_side(int side, int minimum, int maximum)
{
	return MAX(minimum, maximum > 0 ? MIN(side, maximum) : side);
}

static void set_size(struct window *window, int width, int height)
{
	struct wlr_xwayland_surface *x = from_window(window)->x;
	/* On X11 it is the window manager that keeps a window within its limits. */
	if (x->size_hints) {
		width = clamp_side(width, x->size_hints->min_width, x->size_hints->max_width);
		height = clamp_side(height, x->size_hints->min_height, x->size_hints->max_height);
	}
	if (width > 0 && height > 0) {
		wlr_xwayland_surface_configure(x, x->x, x->y, width, height);
	}
}

/* It goes by the size that the window has been given, which its surface may not have yet. */
static void set_position(struct window *window, int left, int top)
{
	struct wlr_xwayland_surface *x = from_window(window)->x;
	struct wlr_box box = {left, top, x->width, x->height};
	if (!x->override_redirect) {
		box = window_fit_on_screen(window->server, box);
	}
	window->x = box.x;
	window->y = box.y;
	if (box.x != x->x || box.y != x->y) {
		wlr_xwayland_surface_configure(x, box.x, box.y, x->width, x->height);
		pointer_note_x11_move(window->server);
	}
}

static void send_state(struct window *window)
{
	struct wlr_xwayland_surface *x = from_window(window)->x;
	compat_x11_set_maximized(x, window->maximized);
	wlr_xwayland_surface_set_fullscreen(x, window->fullscreen);
	wlr_xwayland_surface_set_minimized(x, window->minimized);
}

/* wlroots has noted in the surface what the app asks for. */
static void grant_state(struct x11_window *window)
{
	struct wlr_xwayland_surface *x = window->x;
	window_set_state(&window->base, x->maximized_horz && x->maximized_vert, x->fullscreen);
}

static void send_close(struct window *window)
{
	wlr_xwayland_surface_close(from_window(window)->x);
}

static const struct window_kind X11_KIND = {
    .surface = get_surface,
    .size = get_size,
    .parent = get_parent,
    .facts = get_facts,
    .for_each_surface = for_each_surface,
    .set_activated = set_activated,
    .set_size = set_size,
    .set_position = set_position,
    .send_state = send_state,
    .close = send_close,
};

/* The window that it names as its parent, or else the topmost of its process. */
static struct window *find_owner(struct x11_window *popup)
{
	struct window *owner = get_parent(&popup->base), *window;
	wl_list_for_each_reverse (window, &popup->base.server->windows, link) {
		if (!owner && window->kind == &X11_KIND && from_window(window)->x->pid == popup->x->pid) {
			owner = window;
		}
	}
	return owner;
}

static void show(struct x11_window *window)
{
	struct wlr_xwayland_surface *x = window->x;
	struct window *owner = x->override_redirect ? find_owner(window) : NULL;
	if (owner) {
		window->owner = owner->id;
		return;
	}
	const uint32_t position = XCB_ICCCM_SIZE_HINT_US_POSITION | XCB_ICCCM_SIZE_HINT_P_POSITION;
	bool asks = x->override_redirect || (x->size_hints && x->size_hints->flags & position && (x->x || x->y));
	if (!asks) {
		window_centre(&window->base);
	}
	set_position(&window->base, x->x, x->y);
	window->above = -1;
	window_map(&window->base);
	if (!x->override_redirect) {
		grant_state(window);
	}
}

/* XWayland gives a pointer event to what lies on top in its own stack, whichever surface it was sent to. */
static void restack(struct server *server)
{
	struct x11_window *below = NULL;
	struct window *base;
	bool has_changed = false;
	wl_list_for_each (base, &server->windows, link) {
		struct x11_window *window = from_window(base);
		if (base->kind != &X11_KIND || window->x->override_redirect) {
			continue;
		}
		json_int_t above = below ? below->base.id : 0;
		has_changed |= window->above != above;
		window->above = above;
		if (has_changed && below) {
			wlr_xwayland_surface_restack(window->x, below->x, XCB_STACK_MODE_ABOVE);
		}
		below = window;
	}
}

void x11_windows_settle(struct server *server)
{
	struct x11 *x11 = server->x11;
	if (!x11) {
		return;
	}
	bool has_popup = false;
	struct x11_window *window, *next;
	wl_list_for_each_safe (window, next, &x11->windows, link) {
		/* The icon of a drag lies under the pointer, and takes no input. */
		bool shows = is_painted(window) && !has_type(window, ATOM_TYPE_DND);
		if (!shows) {
			window->owner = 0;
		}
		if (!shows && window->base.id) {
			window_unmap(&window->base);
		} else if (shows && !window->base.id && !window->owner) {
			wl_list_remove(&window->link);
			wl_list_insert(x11->windows.prev, &window->link);
			show(window);
		}
		if (window->base.id) {
			set_position(&window->base, window->x->x, window->x->y);
		}
		has_popup |= window->owner != 0;
	}
	restack(server);
	if (has_popup) {
		x11_probe_grab(x11);
	}
}

bool x11_describe_popup(struct wlr_surface *surface, struct wlr_surface **parent, bool *grab)
{
	struct wlr_xwayland_surface *x = wlr_xwayland_surface_try_from_wlr_surface(surface);
	struct x11_window *popup = x ? x->data : NULL;
	struct window *owner = popup ? window_from_id(popup->base.server, popup->owner) : NULL;
	if (owner) {
		*parent = x->parent && x->parent->surface ? x->parent->surface : get_surface(owner);
		/* A held button is a grab too, as under the picture that Qt drags along. */
		bool is_pressed = owner->server->seat->pointer_state.button_count > 0;
		*grab = popup->x11->is_grabbed && !is_pressed && !has_type(popup, ATOM_TYPE_TOOLTIP);
	}
	return owner != NULL;
}

xcb_window_t x11_window_id(struct window *window)
{
	return window->kind == &X11_KIND ? from_window(window)->x->window_id : XCB_NONE;
}

uint32_t x11_window_ping(struct window *base)
{
	struct x11_window *window = from_window(base);
	bool answers = base->kind == &X11_KIND && window->x11->connection &&
	               contains(window->x->protocols, window->x->protocols_len, window->x11->atoms[ATOM_PING]);
	return answers ? x11_send_ping(window->x11, window->x->window_id) : 0;
}

void x11_window_ponged(struct x11 *x11, xcb_window_t id, uint32_t serial)
{
	struct x11_window *window;
	wl_list_for_each (window, &x11->windows, link) {
		if (window->x->window_id == id) {
			window->last_pong = serial;
		}
	}
}

bool x11_window_has_ponged(struct window *window, uint32_t serial)
{
	return from_window(window)->last_pong >= serial;
}

static void handle_request_configure(struct wl_listener *listener, void *data)
{
	struct x11_window *window = wl_container_of(listener, window, request_configure);
	struct wlr_xwayland_surface_configure_event *event = data;
	if (!(window->base.maximized || window->base.fullscreen) || !window->base.id) {
		wlr_xwayland_surface_configure(window->x, event->x, event->y, event->width, event->height);
		pointer_note_x11_move(window->base.server);
	}
}

static void handle_request_maximize(struct wl_listener *listener, void *data)
{
	struct x11_window *window = wl_container_of(listener, window, request_maximize);
	grant_state(window);
}

static void handle_request_fullscreen(struct wl_listener *listener, void *data)
{
	struct x11_window *window = wl_container_of(listener, window, request_fullscreen);
	grant_state(window);
}

static void handle_request_activate(struct wl_listener *listener, void *data)
{
	struct x11_window *window = wl_container_of(listener, window, request_activate);
	if (window->base.id) {
		window_activate(&window->base);
	}
}

static void handle_request_minimize(struct wl_listener *listener, void *data)
{
	struct x11_window *window = wl_container_of(listener, window, request_minimize);
	if (window->base.id) {
		(((struct wlr_xwayland_minimize_event *)data)->minimize ? window_minimize
		                                                        : window_activate)(&window->base);
	}
}

static void handle_request_move(struct wl_listener *listener, void *data)
{
	struct x11_window *window = wl_container_of(listener, window, request_move);
	window_drag_begin(&window->base, 0);
}

static void handle_request_resize(struct wl_listener *listener, void *data)
{
	struct x11_window *window = wl_container_of(listener, window, request_resize);
	window_drag_begin(&window->base, ((struct wlr_xwayland_resize_event *)data)->edges);
}

static void handle_destroy(struct wl_listener *listener, void *data)
{
	struct x11_window *window = wl_container_of(listener, window, destroy);
	if (window->base.id) {
		window_unmap(&window->base);
	}
	window->x->data = NULL;
	wl_list_remove(&window->link);
	wl_list_remove(&window->destroy.link);
	wl_list_remove(&window->request_configure.link);
	wl_list_remove(&window->request_maximize.link);
	wl_list_remove(&window->request_fullscreen.link);
	wl_list_remove(&window->request_activate.link);
	wl_list_remove(&window->request_minimize.link);
	wl_list_remove(&window->request_move.link);
	wl_list_remove(&window->request_resize.link);
	free(window);
}

void x11_window_create(struct x11 *x11, struct wlr_xwayland_surface *x)
{
	struct x11_window *window = allocate(sizeof(*window));
	window->base = (struct window){.server = x11->server, .kind = &X11_KIND};
	window->x11 = x11;
	window->x = x;
	x->data = window;
	wl_list_insert(x11->windows.prev, &window->link);
	listen_to(&x->events.destroy, &window->destroy, handle_destroy);
	listen_to(&x->events.request_configure, &window->request_configure, handle_request_configure);
	listen_to(&x->events.request_maximize, &window->request_maximize, handle_request_maximize);
	listen_to(&x->events.request_fullscreen, &window->request_fullscreen, handle_request_fullscreen);
	listen_to(&x->events.request_activate, &window->request_activate, handle_request_activate);
	listen_to(&x->events.request_minimize, &window->request_minimize, handle_request_minimize);
	listen_to(&x->events.request_move, &window->request_move, handle_request_move);
	listen_to(&x->events.request_resize, &window->request_resize, handle_request_resize);
}
