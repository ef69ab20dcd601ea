#ifndef HANDS_KEEPER_EXEC_H
#define HANDS_KEEPER_EXEC_H

#include <stdbool.h>
#include <sys/types.h>

/* Both take a traced process that has stopped at the end of an exec, and say whether to let go of it. */

/* A set-user-ID program gets no privileges under a tracer. This has it execute itself again when it goes on.
 */
bool exec_repeat_if_privileged(pid_t pid);

/* LeakSanitizer has to trace its process itself, and fails if another does. */
bool exec_has_leak_sanitizer(pid_t pid);

#endif
