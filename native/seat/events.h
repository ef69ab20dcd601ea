#ifndef HANDS_EVENTS_H
#define HANDS_EVENTS_H

#include "server.h"

/* Sends the list of windows if it differs from the last one sent, and returns whether it did. */
bool events_announce_windows(struct server *server);
void events_announce_damage(struct server *server);

json_t *box_to_json(struct wlr_box box);

#endif
