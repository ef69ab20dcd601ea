#ifndef HANDS_FILE_SOURCE_H
#define HANDS_FILE_SOURCE_H

#include <wlr/types/wlr_data_device.h>

#include "server.h"

/* Content that a client of the seat protocol offers, on the clipboard or in a drag. */
struct file_source {
	struct wlr_data_source base;
	struct endpoint *endpoint;
	json_t *files; // the descriptor for each type
	json_int_t reads;
	struct wlr_primary_selection_source *primary;
};

/* Offers `params.files`. NULL once the request has been refused. */
struct file_source *file_source_create(struct request *request);

/* NULL for an app's source, and for NULL. */
struct file_source *file_source_from(struct wlr_data_source *source);

/* Offers the content as the primary selection too, for as long as both last. */
void file_source_offer_as_primary(struct server *server, struct file_source *source);

#endif
