/*
 * wlroots' pixman renderer keeps an app's buffer until the next one comes, and GTK then makes and fills a new
 * buffer for every frame. With a copy kept here, it goes on drawing small changes into the same one.
 */
#include "picture.h"

#include <wlr/render/pixman.h>

/* DRM_FORMAT_ARGB8888 */
enum { PLACEHOLDER_FORMAT = 0x34325241 };

void picture_drop(struct surface *surface)
{
	if (surface->picture) {
		pixman_image_unref(surface->picture);
		surface->picture = NULL;
	}
}

static void copy_changes(struct surface *surface, pixman_image_t *source)
{
	int width = pixman_image_get_width(source), height = pixman_image_get_height(source);
	pixman_image_t *picture = surface->picture;
	if (picture && pixman_image_get_width(picture) == width && pixman_image_get_height(picture) == height) {
		pixman_image_set_clip_region32(picture, &surface->wlr->buffer_damage);
	} else {
		picture_drop(surface);
		picture = surface->picture =
		    pixman_image_create_bits_no_clear(PIXMAN_a8r8g8b8, width, height, NULL, 0);
	}
	if (picture) {
		pixman_image_composite32(PIXMAN_OP_SRC, source, NULL, picture, 0, 0, 0, 0, 0, 0, width, height);
		pixman_image_set_clip_region32(picture, NULL);
	}
}

void picture_update(struct surface *surface)
{
	struct wlr_client_buffer *held = surface->wlr->buffer;
	if (!held) {
		picture_drop(surface);
		surface->placeholder = NULL;
		return;
	}
	void *pixels;
	uint32_t format;
	size_t stride;
	/* The access guards against an app that truncates its pool while it is read. */
	if (held->texture == surface->placeholder || !held->source ||
	    !wlr_buffer_begin_data_ptr_access(held->source, WLR_BUFFER_DATA_PTR_ACCESS_READ, &pixels, &format,
	                                      &stride)) {
		return;
	}
	copy_changes(surface, wlr_pixman_texture_get_image(held->texture));
	wlr_buffer_end_data_ptr_access(held->source);

	/* The texture is what holds the buffer, and wlroots expects a surface to have one. */
	struct wlr_texture *placeholder =
	    wlr_texture_from_pixels(surface->server->renderer, PLACEHOLDER_FORMAT, 4, 1, 1, &(uint32_t){0});
	if (placeholder) {
		wlr_texture_destroy(held->texture);
		held->texture = surface->placeholder = placeholder;
	}
}
