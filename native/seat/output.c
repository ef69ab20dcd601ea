#include "output.h"

#include <math.h>
#include <wlr/types/wlr_output.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_viewporter.h>
#include <wlr/types/wlr_xdg_output_v1.h>

/* A logical pixel is a 96th of an inch, as it is to XWayland. */
static const double MILLIMETRES_PER_PIXEL = 25.4 / 96;

void output_init(struct server *server, struct wlr_backend *backend)
{
	/* wl_output has whole scales only. An app that does not take the fraction paints at the next whole one.
	 */
	int whole = ceil(server->scale);
	server->output =
	    wlr_headless_add_output(backend, server->screen.width * whole, server->screen.height * whole);
	/* Set directly, as a commit would need a buffer and nothing is ever painted to this output. */
	server->output->scale = whole;
	/* In mHz. wlroots leaves it at 0, which GTK 4.24 divides by. After a frame that has drawn nothing, GTK 4
	 * waits for a whole period before the next. Frames that do draw are paced by their callbacks. */
	server->output->refresh = 240000;
	/* Apps divide by these to learn the resolution. */
	server->output->phys_width = fmax(1, round(server->screen.width * MILLIMETRES_PER_PIXEL));
	server->output->phys_height = fmax(1, round(server->screen.height * MILLIMETRES_PER_PIXEL));
	struct wlr_output_layout *layout = wlr_output_layout_create(server->display);
	wlr_output_layout_add(layout, server->output, 0, 0);
	wlr_output_create_global(server->output, server->display);
	wlr_xdg_output_manager_v1_create(server->display, layout);
	wlr_viewporter_create(server->display);
	if (whole != server->scale) {
		compat_offer_fractional_scale(server->display);
	}
}
