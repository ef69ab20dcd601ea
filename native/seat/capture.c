#include "capture.h"

#include <errno.h>
#include <math.h>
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
	double scale;
	struct wlr_box pixels; // the same area, in pixels
	pixman_image_t *image;
};

/* Each edge is rounded by itself, so that what touches on the screen touches in the frame. */
static struct wlr_box to_pixels(struct wlr_box box, double scale)
{
	int x = round(box.x * scale), y = round(box.y * scale);
	return (struct wlr_box){x, y, round((box.x + box.width) * scale) - x,
	                        round((box.y + box.height) * scale) - y};
}

static void include_popup(struct wlr_surface *surface, int x, int y, void *data)
{
	if (wlr_surface_get_root_surface(surface) != surface) {
		return;
	}
	struct wlr_box *area = data;
	struct wlr_box box = surface_geometry(surface, x, y);
	int right = MAX(area->x + area->width, box.x + box.width);
	int bottom = MAX(area->y + area->height, box.y + box.height);
	area->x = MIN(area->x, box.x);
	area->y = MIN(area->y, box.y);
	area->width = right - area->x;
	area->height = bottom - area->y;
}

static void paint_surface(struct wlr_surface *surface, int x, int y, void *data)
{
	struct canvas *canvas = data;
	pixman_image_t *image = ((struct surface *)surface->data)->picture;
	struct wlr_box to =
	    to_pixels((struct wlr_box){x, y, surface->current.width, surface->current.height}, canvas->scale);
	if (!image || wlr_box_empty(&to)) {
		return;
	}
	struct wlr_fbox from;
	wlr_surface_get_buffer_source_box(surface, &from);
	/* A buffer that is off by the rounding of a fractional scale is not resampled, which would blur it. */
	bool fits = fabs(from.width - to.width) <= 1 && fabs(from.height - to.height) <= 1;
	pixman_transform_t transform;
	pixman_transform_init_scale(&transform, pixman_double_to_fixed(fits ? 1 : from.width / to.width),
	                            pixman_double_to_fixed(fits ? 1 : from.height / to.height));
	pixman_transform_translate(&transform, NULL, pixman_double_to_fixed(from.x),
	                           pixman_double_to_fixed(from.y));
	pixman_image_set_transform(image, &transform);
	pixman_image_set_filter(image, fits ? PIXMAN_FILTER_NEAREST : PIXMAN_FILTER_BILINEAR, NULL, 0);
	pixman_image_set_repeat(image, PIXMAN_REPEAT_PAD);
	pixman_image_composite32(PIXMAN_OP_OVER, image, NULL, canvas->image, 0, 0, 0, 0, to.x - canvas->pixels.x,
	                         to.y - canvas->pixels.y, to.width, to.height);
}

static void paint(struct request *request, struct canvas *canvas, void *memory, int stride)
{
	int width = canvas->pixels.width, height = canvas->pixels.height;
	canvas->image = pixman_image_create_bits(PIXMAN_x8r8g8b8, width, height, memory, stride);
	pixman_image_fill_boxes(PIXMAN_OP_SRC, canvas->image, &BACKGROUND, 1,
	                        &(pixman_box32_t){0, 0, width, height});
	struct window *window;
	wl_list_for_each (window, &request->server->windows, link) {
		if (request->window ? window == request->window : !window_is_minimized(window)) {
			window->kind->for_each_surface(window, paint_surface, canvas);
		}
	}
	pixman_image_unref(canvas->image);
}

/* The next frame is mostly as large, and to map it anew would take as long as to paint it. */
static bool map_frame(struct connection *connection, size_t size)
{
	if (connection->frame_memory && connection->frame_size == size) {
		return true;
	}
	if (connection->frame_memory) {
		munmap(connection->frame_memory, connection->frame_size);
		connection->frame_memory = NULL;
	}
	if (connection->frame < 0) {
		connection->frame = memfd_create("hands-frame", MFD_CLOEXEC);
	}
	if (connection->frame < 0 || ftruncate(connection->frame, size) < 0) {
		return false;
	}
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, connection->frame, 0);
	if (memory == MAP_FAILED) {
		return false;
	}
	connection->frame_memory = memory;
	connection->frame_size = size;
	return true;
}

void capture_handle(struct request *request)
{
	struct server *server = request->server;
	struct canvas canvas = {.area = server->screen, .scale = server->scale};
	if (!request_unpack(request, request->params, "{s?F}", "scale", &canvas.scale)) {
		return;
	}
	if (canvas.scale < 1 || canvas.scale > server->scale) {
		request_fail(request, "bad_request", "the scale must be from 1 to the screen's %g", server->scale);
		return;
	}
	if (request->window) {
		canvas.area = window_bounds(request->window);
		request->window->kind->for_each_surface(request->window, include_popup, &canvas.area);
	}
	struct wlr_box pixels = canvas.pixels = to_pixels(canvas.area, canvas.scale);
	if (pixels.width > MAX_SIDE || pixels.height > MAX_SIDE) {
		request_fail(request, "failed", "a frame may be at most %d pixels wide and high", MAX_SIDE);
		return;
	}
	int stride = pixels.width * BYTES_PER_PIXEL;
	if (!map_frame(request->connection, (size_t)stride * pixels.height)) {
		request_fail(request, "failed", "cannot make a frame in shared memory: %s", strerror(errno));
		return;
	}
	paint(request, &canvas, request->connection->frame_memory, stride);
	request_reply(request, json_pack("{so ss si si si so}", "path",
	                                 json_sprintf("/proc/%d/fd/%d", getpid(), request->connection->frame),
	                                 "format", "xrgb8888", "width", pixels.width, "height", pixels.height,
	                                 "stride", stride, "bounds", box_to_json(canvas.area)));
}
