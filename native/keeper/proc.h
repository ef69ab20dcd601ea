#ifndef HANDS_KEEPER_PROC_H
#define HANDS_KEEPER_PROC_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { MAX_THREADS = 4096 };

/* Reads the start of a file in /proc/PID, and ends it with a zero. Returns its length, or 0 if it has gone.
 */
size_t proc_read(pid_t pid, const char *name, char *text, size_t size);

/* The parent of a process, or 0 once it has been reaped. */
pid_t parent_of(pid_t pid);

/* The process that a thread belongs to, or 0 once the thread has been reaped. */
pid_t process_of(pid_t thread);

/* Returns false once the process has been reaped. */
bool read_exit_status(pid_t pid, int *status);

bool is_caught_or_ignored(pid_t pid, int signal);

/* Returns their number. The main thread comes first. */
int list_threads(pid_t pid, pid_t threads[MAX_THREADS]);

#endif
