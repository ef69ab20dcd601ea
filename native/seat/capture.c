#include "capture.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "events.h"
#include "surface.h"

enum { BYTES_PER_PIXEL = 4, MAX_SIDE = 16384 };
static const pixman_color_t BACKGROUND = {0x3030, 0x3030, 0x3030, 0xffff};

struct canvas {
	struct wlr_box area; // of the screen
	pixman_image_t *image;
};

static void include_popup(struct wlr_surface *surface, int x, int y, void *data)
{
	struct wlr_xdg_surface *xdg = wlr_xdg_surface_try_from_wlr_surface(surface);
	if (!xdg) {
		return;
	}
	struct wlr_box *area = data;
	struct wlr_box box = compat_geometry(xdg);
	int right = MAX(area->x + area->width, x + box.x + box.width);
	int bottom = MAX(area->y + area->height, y + box.y + box.height);
	area->x = MIN(area->x, x + box.x);
	area->y = MIN(area->y, y + box.y);
	area->width = right - area->x;
	area->height = bottom - area->y;
}

static void paint_surface(struct wlr_surface *surface, int x, int y, void *data)
{
	struct canvas *canvas = data;
	pixman_image_t *image = ((struct surface *)surface->data)->picture;
	if (!image) {
		return;
	}
	pixman_transform_t scale;
	pixman_fixed_t factor = pixman_int_to_fixed(surface->current.scale);
	pixman_transform_init_scale(&scale, factor, factor);
	pixman_image_set_transform(image, &scale);
	pixman_image_composite32(PIXMAN_OP_OVER, image, NULL, canvas->image, 0, 0, 0, 0, x - canvas->area.x,
	                         y - canvas->area.y, surface->current.width, surface->current.height);
}

static void paint(struct request *request, struct wlr_box area, void *pixels, int stride)
{
	struct canvas canvas = {
	    area, pixman_image_create_bits(PIXMAN_x8r8g8b8, area.width, area.height, pixels, stride)};
	pixman_image_fill_boxes(PIXMAN_OP_SRC, canvas.image, &BACKGROUND, 1,
	                        &(pixman_box32_t){0, 0, area.width, area.height});
	struct window *window;
	wl_list_for_each (window, &request->server->windows, link) {
		if (!request->window || window == request->window) {
			window_for_each_surface(window, paint_surface, &canvas);
		}
	}
	pixman_image_unref(canvas.image);
}

/* Maps the connection's shared memory, or returns MAP_FAILED. */
static void *map_frame(struct connection *connection, size_t size)
{
	if (connection->frame < 0) {
		connection->frame = memfd_create("hands-frame", MFD_CLOEXEC);
	}
	if (connection->frame < 0 || ftruncate(connection->frame, size) < 0) {
		return MAP_FAILED;
	}
	return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, connection->frame, 0);
}

void capture_handle(struct request *request)
{
	struct wlr_box area = request->server->screen;
	if (request->window) {
		area = window_bounds(request->window);
		window_for_each_surface(request->window, include_popup, &area);
	}
	if (area.width > MAX_SIDE || area.height > MAX_SIDE) {
		request_fail(request, "failed", "a frame may be at most %d pixels wide and high", MAX_SIDE);
		return;
	}
	int stride = area.width * BYTES_PER_PIXEL;
	size_t size = (size_t)stride * area.height;
	void *pixels = map_frame(request->connection, size);
	if (pixels == MAP_FAILED) {
		request_fail(request, "failed", "cannot make a frame in shared memory: %s", strerror(errno));
		return;
	}
	paint(request, area, pixels, stride);
	munmap(pixels, size);
	request_reply(request, json_pack("{so ss si si si so}", "path",
	                                 json_sprintf("/proc/%d/fd/%d", getpid(), request->connection->frame),
	                                 "format", "xrgb8888", "width", area.width, "height", area.height,
	                                 "stride", stride, "bounds", box_to_json(area)));
}
