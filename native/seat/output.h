#ifndef HANDS_OUTPUT_H
#define HANDS_OUTPUT_H

#include "server.h"

/* Announces the one screen, of server.screen's size at server.scale. */
void output_init(struct server *server, struct wlr_backend *backend);

#endif
