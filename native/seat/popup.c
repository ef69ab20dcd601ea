#include "popup.h"

#include <stdlib.h>

#include "xdg_window.h"

struct popup {
	struct wlr_xdg_surface *xdg;
	struct wl_listener reposition;
	struct wl_listener destroy;
};

static struct window *owner_of(struct wlr_xdg_surface *xdg)
{
	while (xdg && xdg->role == WLR_XDG_SURFACE_ROLE_POPUP) {
		struct wlr_surface *parent = xdg->popup ? xdg->popup->parent : NULL;
		xdg = parent ? wlr_xdg_surface_try_from_wlr_surface(parent) : NULL;
	}
	return window_from_xdg(xdg);
}

static void place(struct wlr_xdg_surface *xdg)
{
	struct window *window = owner_of(xdg);
	if (window) {
		/* wlroots wants the screen in the coordinates of the toplevel's surface. */
		struct wlr_box geometry =
		    compat_geometry(wlr_xdg_surface_try_from_wlr_surface(window->kind->surface(window)));
		struct wlr_box screen = window->server->screen;
		screen.x = geometry.x - window->x;
		screen.y = geometry.y - window->y;
		/* Qt 5 allows no adjustment, which would leave the end of a long list off the screen. */
		if (!compat_popup_rules(xdg->popup).constraint_adjustment) {
			compat_popup_rules(xdg->popup).constraint_adjustment =
			    XDG_POSITIONER_CONSTRAINT_ADJUSTMENT_SLIDE_X | XDG_POSITIONER_CONSTRAINT_ADJUSTMENT_SLIDE_Y;
		}
		wlr_xdg_popup_unconstrain_from_box(xdg->popup, &screen);
	}
	wlr_xdg_surface_schedule_configure(xdg);
}

static void handle_reposition(struct wl_listener *listener, void *data)
{
	struct popup *popup = wl_container_of(listener, popup, reposition);
	place(popup->xdg);
}

static void handle_destroy(struct wl_listener *listener, void *data)
{
	struct popup *popup = wl_container_of(listener, popup, destroy);
	popup->xdg->data = NULL;
	wl_list_remove(&popup->reposition.link);
	wl_list_remove(&popup->destroy.link);
	free(popup);
}

void popup_committed(struct wlr_xdg_surface *xdg)
{
	if (xdg->data) {
		return;
	}
	struct popup *popup = allocate(sizeof(*popup));
	popup->xdg = xdg;
	xdg->data = popup;
	listen_to(compat_role_destroy_signal(xdg, popup), &popup->destroy, handle_destroy);
	struct wl_signal *reposition = compat_reposition_signal(xdg->popup);
	if (reposition) {
		listen_to(reposition, &popup->reposition, handle_reposition);
	} else {
		wl_list_init(&popup->reposition.link);
	}
	place(xdg);
}
