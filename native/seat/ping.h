#ifndef HANDS_PING_H
#define HANDS_PING_H

#include "window.h"

void ping_handle(struct request *request);

/* Replies to each ping whose app has answered or gone. */
void pings_answer(struct server *server);
void pings_forget(struct connection *connection);

#endif
