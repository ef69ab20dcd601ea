#ifndef HANDS_KEEPER_WATCH_H
#define HANDS_KEEPER_WATCH_H

#include <poll.h>
#include <sys/types.h>

enum { MAX_WATCHED = 512 };

/* Starts to follow a descendant. */
void watch_process(pid_t pid);

/* Fills in what to poll for them, and returns their number. */
int watch_sources(struct pollfd sources[MAX_WATCHED]);

/* Calls `report` with the wait status of each that has ended. */
void watch_collect(void (*report)(pid_t pid, int status));

#endif
