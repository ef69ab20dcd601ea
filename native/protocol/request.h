#ifndef HANDS_REQUEST_H
#define HANDS_REQUEST_H

#include "connection.h"

enum { PROTOCOL_VERSION = 1 };

struct request {
	struct server *server;
	struct connection *connection;
	json_t *id; // NULL when the line had none that can be used
	json_t *params;
	struct window *window; // the one that `params.window` names, if any
};

/* What acts is refused while a person has the seat. */
enum { NEEDS_WINDOW = 1, ACTS = 2 };

struct method {
	const char *name;
	void (*handle)(struct request *request); // NULL where the server lacks the capability
	int traits;
};

void request_handle(struct connection *connection, const char *line, size_t size);

/* Takes the reference to the result. NULL stands for an empty one. */
void request_reply(struct request *request, json_t *result);

/* Returns false, for callers that report success. */
__attribute__((format(printf, 3, 4))) bool request_fail(struct request *request, const char *code,
                                                        const char *format, ...);

/* json_unpack, which answers the request with bad_request when it fails. */
bool request_unpack(struct request *request, json_t *value, const char *format, ...);

/* null for 0. */
json_t *id_to_json(json_int_t id);

#endif
