#ifndef HANDS_KEEPER_OWNER_H
#define HANDS_KEEPER_OWNER_H

#include <poll.h>
#include <stdbool.h>

/* The socket on which the keeper gets its orders and writes its reports. */
enum { OWNER = 3 };

/* How many of the sources that `owner_wait` takes are its own. */
enum { OWN_SOURCES = 2 };

void owner_init(void);

/* Reports errno, and returns the code to exit with. */
int owner_report_failure(void);

/*
 * Waits for an order, for a child to change state, or for one of the caller's sources, which follow the first
 * OWN_SOURCES. Returns false once the keeper is to finish.
 */
bool owner_wait(struct pollfd *sources, int count, void (*obey)(const char *verb, const char *subject));

#endif
