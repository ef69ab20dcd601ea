#ifndef HANDS_KEEPER_PROGRAM_H
#define HANDS_KEEPER_PROGRAM_H

#include <stdbool.h>
#include <sys/types.h>

struct program {
	const char *folder;
	bool is_traced; // from its first instruction
	pid_t network;  // the keeper whose network it joins, or 0
	char **argv;
};

/* Returns the code to exit with. */
int keep_program(const struct program *program);

#endif
