#ifndef HANDS_STACKS_H
#define HANDS_STACKS_H

#include <sys/types.h>

/* Writes the stacks of threads that the caller traces and has stopped. Each line starts with "stack ". */
void stacks_write(int output, pid_t pid, const pid_t *threads, int count);

#endif
