#include "events.h"

#include "surface.h"
#include "text.h"
#include "x11_window.h"

enum { MAX_DAMAGE_BOXES = 32 };

json_t *box_to_json(struct wlr_box box)
{
	return json_pack("{si si si si}", "x", box.x, "y", box.y, "width", box.width, "height", box.height);
}

static void describe_surface(struct wlr_surface *surface, int x, int y, void *list)
{
	wlr_surface_send_enter(surface, ((struct surface *)surface->data)->server->output);

	struct wlr_xdg_surface *xdg = wlr_xdg_surface_try_from_wlr_surface(surface);
	struct wlr_surface *root = wlr_surface_get_root_surface(surface), *parent = root == surface ? NULL : root;
	const char *kind = parent ? "subsurface" : "toplevel";
	bool grab = false;
	if (xdg && xdg->role == WLR_XDG_SURFACE_ROLE_POPUP && xdg->popup) {
		kind = "popup";
		parent = xdg->popup->parent;
		grab = xdg->popup->seat != NULL;
	} else if (x11_describe_popup(surface, &parent, &grab)) {
		kind = "popup";
	}
	struct wlr_box bounds = {x, y, surface->current.width, surface->current.height};
	json_array_append_new(list,
	                      json_pack("{sI ss so so so sb}", "id", surface_id(surface), "kind", kind, "parent",
	                                id_to_json(surface_id(parent)), "bounds", box_to_json(bounds), "geometry",
	                                box_to_json(surface_geometry(surface, x, y)), "grab", grab));
}

static json_t *describe_window(struct window *window)
{
	json_t *surfaces = json_array();
	window->kind->for_each_surface(window, describe_surface, surfaces);
	struct window_facts facts = window->kind->facts(window);
	struct window *parent = window->kind->parent(window);
	return json_pack("{sI si so so so sb sb sb sb sb sb sb sb sb so so}", "id", window->id, "pid", facts.pid,
	                 "title", text_to_json(facts.title), "appId", text_to_json(facts.app_id), "parent",
	                 id_to_json(parent ? parent->id : 0), "active", window == window->server->active,
	                 "maximized", facts.maximized, "fullscreen", facts.fullscreen, "minimized",
	                 window_is_minimized(window), "opening", facts.opening, "decorated", facts.decorated,
	                 "splash", facts.splash, "modal", facts.modal, "x11", facts.x11, "bounds",
	                 box_to_json(window_bounds(window)), "surfaces", surfaces);
}

bool events_announce_windows(struct server *server)
{
	json_t *windows = json_array();
	struct window *window;
	wl_list_for_each (window, &server->windows, link) {
		json_array_append_new(windows, describe_window(window));
	}
	bool changed = !json_equal(windows, server->announced_windows);
	json_decref(server->announced_windows);
	server->announced_windows = windows;
	if (changed) {
		endpoint_broadcast(&server->endpoint, json_pack("{ss sO}", "event", "windows", "windows", windows));
	}
	return changed;
}

static void announce_surface_damage(struct wlr_surface *wlr, int x, int y, void *data)
{
	struct window *window = data;
	struct surface *surface = wlr->data;
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(&surface->damage, &count);
	if (count == 0) {
		return;
	}
	if (count > MAX_DAMAGE_BOXES) {
		boxes = pixman_region32_extents(&surface->damage);
		count = 1;
	}
	json_t *list = json_array();
	for (const pixman_box32_t *box = boxes; box < boxes + count; box++) {
		struct wlr_box on_screen = {x + box->x1, y + box->y1, box->x2 - box->x1, box->y2 - box->y1};
		json_array_append_new(list, box_to_json(on_screen));
	}
	pixman_region32_clear(&surface->damage);
	endpoint_broadcast(&window->server->endpoint,
	                   json_pack("{ss sI sI so}", "event", "damage", "window", window->id, "surface",
	                             surface->id, "boxes", list));
}

void events_announce_damage(struct server *server)
{
	struct window *window;
	wl_list_for_each (window, &server->windows, link) {
		window->kind->for_each_surface(window, announce_surface_damage, window);
	}
}
