#include "file_source.h"

#include <stdlib.h>
#include <string.h>
#include <wlr/types/wlr_primary_selection.h>

#include "transfer.h"

struct primary_source {
	struct wlr_primary_selection_source base;
	struct file_source *content;
};

static void send_file(struct wlr_data_source *base, const char *type, int pipe)
{
	struct file_source *source = (struct file_source *)base;
	source->reads++;
	transfer_send(source->endpoint, source->files, type, pipe);
}

static void destroy_source(struct wlr_data_source *base)
{
	struct file_source *source = (struct file_source *)base;
	if (source->primary) {
		wlr_primary_selection_source_destroy(source->primary);
	}
	transfer_close_files(source->files);
	free(source);
}

static const struct wlr_data_source_impl FILE_SOURCE = {.send = send_file, .destroy = destroy_source};

static void send_primary(struct wlr_primary_selection_source *base, const char *type, int pipe)
{
	send_file(&((struct primary_source *)base)->content->base, type, pipe);
}

static void destroy_primary(struct wlr_primary_selection_source *base)
{
	((struct primary_source *)base)->content->primary = NULL;
	free(base);
}

void file_source_offer_as_primary(struct server *server, struct file_source *source)
{
	static const struct wlr_primary_selection_source_impl IMPLEMENTATION = {.send = send_primary,
	                                                                        .destroy = destroy_primary};
	struct primary_source *primary = allocate(sizeof(*primary));
	source->primary = &primary->base;
	wlr_primary_selection_source_init(&primary->base, &IMPLEMENTATION);
	primary->content = source;
	char **type;
	wl_array_for_each (type, &source->base.mime_types) {
		*(char **)wl_array_add(&primary->base.mime_types, sizeof(char *)) = strdup(*type);
	}
	wlr_seat_set_primary_selection(server->seat, &primary->base, wl_display_next_serial(server->display));
}

struct file_source *file_source_create(struct request *request)
{
	json_t *files = transfer_open_files(request), *file;
	if (!files) {
		return NULL;
	}
	struct file_source *source = allocate(sizeof(*source));
	wlr_data_source_init(&source->base, &FILE_SOURCE);
	source->endpoint = &request->server->endpoint;
	source->files = files;
	const char *type;
	json_object_foreach (files, type, file) {
		*(char **)wl_array_add(&source->base.mime_types, sizeof(char *)) = strdup(type);
	}
	return source;
}

struct file_source *file_source_from(struct wlr_data_source *source)
{
	return source && source->impl == &FILE_SOURCE ? (struct file_source *)source : NULL;
}
