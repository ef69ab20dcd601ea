#ifndef HANDS_KEEPER_TRACE_H
#define HANDS_KEEPER_TRACE_H

#include <stdbool.h>
#include <sys/types.h>

/* Traces all the threads of a descendant. Returns false if the system forbids that, or another tracer has it.
 */
bool trace_start(pid_t pid);

/* Lets go of a process, if it is traced. */
void trace_stop(pid_t pid);

/* Lets a thread that has stopped for its tracer go on as it would have without one. */
void trace_resume(pid_t pid, pid_t thread, int status);

/* Reports the stacks of a descendant's threads, whether it is traced or not. */
void trace_report_stacks(pid_t pid);

#endif
