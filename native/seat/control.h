#ifndef HANDS_CONTROL_H
#define HANDS_CONTROL_H

#include "window.h"

/* Gives the seat to a person, or back. All that is held or queued is void then. */
void control_give(struct server *server, bool to_person);

/* Tells those who watch where the test's pointer is. */
void control_announce_pointer(struct server *server, json_t *point);

void control_handle(struct request *request);
void control_handle_watch(struct request *request);

#endif
