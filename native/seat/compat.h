/* Every difference between the supported wlroots releases. The other files use the newest API. */
#ifndef HANDS_COMPAT_H
#define HANDS_COMPAT_H

#include <wlr/backend/headless.h>
#include <wlr/types/wlr_buffer.h>
#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_keyboard_group.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_seat.h>
#include <wlr/types/wlr_xdg_decoration_v1.h>
#include <wlr/types/wlr_xdg_shell.h>
#include <wlr/version.h>
#include <wlr/xwayland.h>

#if WLR_VERSION_MINOR == 15

#include <wlr/types/wlr_surface.h>

#define wlr_compositor_create(display, version, renderer) wlr_compositor_create(display, renderer)
#define wlr_subcompositor_create(display) ((void)0)
#define wlr_xdg_shell_create(display, version) wlr_xdg_shell_create(display)
#define wlr_xdg_toplevel_set_size(toplevel, ...) wlr_xdg_toplevel_set_size((toplevel)->base, __VA_ARGS__)
#define wlr_xdg_toplevel_set_activated(toplevel, on) wlr_xdg_toplevel_set_activated((toplevel)->base, on)
#define wlr_xdg_toplevel_set_maximized(toplevel, on) wlr_xdg_toplevel_set_maximized((toplevel)->base, on)
#define wlr_xdg_toplevel_set_fullscreen(toplevel, on) wlr_xdg_toplevel_set_fullscreen((toplevel)->base, on)
#define wlr_xdg_toplevel_send_close(toplevel) wlr_xdg_toplevel_send_close((toplevel)->base)
#define wlr_xdg_surface_try_from_wlr_surface(surface)                                                        \
	(wlr_surface_is_xdg_surface(surface) ? wlr_xdg_surface_from_wlr_surface(surface) : NULL)

#define wlr_xwayland_surface_try_from_wlr_surface(surface)                                                   \
	(wlr_surface_is_xwayland_surface(surface) ? wlr_xwayland_surface_from_wlr_surface(surface) : NULL)
#define wlr_fractional_scale_v1_notify_scale(surface, scale) ((void)0)

#define compat_offer_fractional_scale(display) ((void)0)
#define compat_set_keyboard(seat, group) wlr_seat_set_keyboard(seat, (group)->input_device)
#define compat_is_mapped(xdg) ((xdg)->mapped)
#define compat_is_initialized(xdg) ((xdg)->added)
#define compat_is_initial_commit(xdg) (!(xdg)->configured)
#define compat_parent_of(toplevel) ((toplevel)->parent)
#define compat_decorated(decoration) ((decoration)->surface)
#define compat_popup_rules(popup) ((popup)->positioner)
/* Popups cannot be moved: xdg_shell is at version 2. */
#define compat_reposition_signal(popup) ((struct wl_signal *)NULL)
#define COMPAT_WHEEL_NOTCH 1

/* 0.15 makes a popup that does not fit larger, not smaller, so the resizing is done here. */
static inline void compat_unconstrain(struct wlr_xdg_popup *popup, const struct wlr_box *area)
{
	const uint32_t resize_x = XDG_POSITIONER_CONSTRAINT_ADJUSTMENT_RESIZE_X;
	const uint32_t resize_y = XDG_POSITIONER_CONSTRAINT_ADJUSTMENT_RESIZE_Y;
	uint32_t allowed = popup->positioner.constraint_adjustment;
	popup->positioner.constraint_adjustment &= ~(resize_x | resize_y);
	wlr_xdg_popup_unconstrain_from_box(popup, area);

	struct wlr_box *geometry = &popup->geometry, whole = *geometry, fitting;
	wlr_xdg_popup_get_toplevel_coords(popup, geometry->x, geometry->y, &whole.x, &whole.y);
	if (!wlr_box_intersection(&fitting, &whole, area)) {
		return;
	}
	if (allowed & resize_x) {
		geometry->x += fitting.x - whole.x;
		geometry->width = fitting.width;
	}
	if (allowed & resize_y) {
		geometry->y += fitting.y - whole.y;
		geometry->height = fitting.height;
	}
}
#define wlr_xdg_popup_unconstrain_from_box compat_unconstrain

#elif WLR_VERSION_MINOR >= 17

#include <wlr/types/wlr_fractional_scale_v1.h>
#include <wlr/types/wlr_subcompositor.h>

#define compat_offer_fractional_scale(display) wlr_fractional_scale_manager_v1_create(display, 1)
#define compat_set_keyboard(seat, group) wlr_seat_set_keyboard(seat, &(group)->keyboard)
#define compat_is_mapped(xdg) ((xdg)->surface->mapped)
#define compat_is_initialized(xdg) ((xdg)->initialized)
#define compat_is_initial_commit(xdg) ((xdg)->initial_commit)
#define compat_parent_of(toplevel) ((toplevel)->parent ? (toplevel)->parent->base : NULL)
#define compat_decorated(decoration) ((decoration)->toplevel->base)
#define compat_popup_rules(popup) ((popup)->scheduled.rules)
#define compat_reposition_signal(popup) (&(popup)->events.reposition)
#define COMPAT_WHEEL_NOTCH 120

#else
#error "hands needs wlroots 0.15, or 0.17 or later"
#endif

#if WLR_VERSION_MINOR < 18
#define compat_create_backend(display) wlr_headless_backend_create(display)
#define compat_cancel_touch(seat, point) wlr_seat_touch_notify_cancel(seat, (point)->surface)
#define wlr_output_create_global(output, display) wlr_output_create_global(output)
#define wlr_output_layout_create(display) wlr_output_layout_create()
#define compat_role_destroy_signal(xdg, role) (&(xdg)->events.destroy)
#define compat_notify_wheel(seat, time, horizontal, value, discrete, is_smooth)                              \
	wlr_seat_pointer_notify_axis(                                                                            \
	    seat, time, (horizontal) ? WLR_AXIS_ORIENTATION_HORIZONTAL : WLR_AXIS_ORIENTATION_VERTICAL, value,   \
	    discrete, (is_smooth) ? WLR_AXIS_SOURCE_FINGER : WLR_AXIS_SOURCE_WHEEL)
#define COMPAT_BUTTON_STATE(down) ((down) ? WLR_BUTTON_PRESSED : WLR_BUTTON_RELEASED)
#else
#define compat_create_backend(display) wlr_headless_backend_create(wl_display_get_event_loop(display))
#define compat_cancel_touch(seat, point) wlr_seat_touch_notify_cancel(seat, (point)->client)
#define compat_role_destroy_signal(xdg, role) (&(xdg)->role->events.destroy)
#define compat_notify_wheel(seat, time, horizontal, value, discrete, is_smooth)                              \
	wlr_seat_pointer_notify_axis(                                                                            \
	    seat, time, (horizontal) ? WL_POINTER_AXIS_HORIZONTAL_SCROLL : WL_POINTER_AXIS_VERTICAL_SCROLL,      \
	    value, discrete, (is_smooth) ? WL_POINTER_AXIS_SOURCE_FINGER : WL_POINTER_AXIS_SOURCE_WHEEL,         \
	    WL_POINTER_AXIS_RELATIVE_DIRECTION_IDENTICAL)
#define COMPAT_BUTTON_STATE(down)                                                                            \
	((down) ? WL_POINTER_BUTTON_STATE_PRESSED : WL_POINTER_BUTTON_STATE_RELEASED)
#endif

#if WLR_VERSION_MINOR < 19
#define compat_x11_set_maximized(surface, on) wlr_xwayland_surface_set_maximized(surface, on)
#else
#define compat_x11_set_maximized(surface, on) wlr_xwayland_surface_set_maximized(surface, on, on)
#endif

/* Gives the pointer to a surface, or to none. From 0.19 wlroots would forget the held buttons, and drop their
 * release. */
static inline void compat_focus_pointer(struct wlr_seat *seat, struct wlr_surface *surface, double x,
                                        double y)
{
	size_t held = seat->pointer_state.button_count;
	if (surface) {
		wlr_seat_pointer_notify_enter(seat, surface, x, y);
	} else {
		wlr_seat_pointer_notify_clear_focus(seat);
	}
	seat->pointer_state.button_count = held;
}

/* The window geometry: the part of a surface that is not shadow, in surface coordinates. */
static inline struct wlr_box compat_geometry(struct wlr_xdg_surface *xdg)
{
#if WLR_VERSION_MINOR < 19
	struct wlr_box box;
	wlr_xdg_surface_get_geometry(xdg, &box);
	return box;
#else
	return xdg->geometry;
#endif
}

#endif
