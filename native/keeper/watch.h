#ifndef HANDS_KEEPER_WATCH_H
#define HANDS_KEEPER_WATCH_H

#include <poll.h>
#include <stdbool.h>
#include <sys/types.h>

enum { MAX_WATCHED = 512 };

/* The parent of a process, or 0 once it has been reaped. */
pid_t parent_of(pid_t pid);

/* Starts to follow a descendant, by tracing it if `trace` is set and the system allows that. */
void watch_process(pid_t pid, bool trace);

/* Fills in what to poll for those that are not traced, and returns their number. */
int watch_sources(struct pollfd sources[MAX_WATCHED]);

/* Calls `report` with the wait status of each that has ended. */
void watch_collect(void (*report)(pid_t pid, int status));

/* Lets a traced process go on as it would have without a tracer. */
void watch_resume(pid_t pid, int status);

#endif
