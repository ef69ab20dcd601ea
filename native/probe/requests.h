#ifndef HANDS_REQUESTS_H
#define HANDS_REQUESTS_H

#include <stdbool.h>

struct client;

/* Changes the line as it splits it into words. */
void request_answer(struct client *client, char *line);

void request_finish_settle(struct client *client, bool is_idle);

#endif
