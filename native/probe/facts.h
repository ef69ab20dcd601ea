#ifndef HANDS_FACTS_H
#define HANDS_FACTS_H

#include "json.h"

struct client;

/* Writes the facts of a node, or null if there is none, and remembers them for `facts_list_changed`. */
void facts_write(struct client *client, const char *path, struct json *json);

/* Writes the path of each widget whose facts are no longer those that the client got last, once. */
void facts_list_changed(struct client *client, struct json *json);

#endif
