#ifndef HANDS_KEEPER_NETWORK_H
#define HANDS_KEEPER_NETWORK_H

#include <stdbool.h>
#include <sys/types.h>

/* Returns the code to exit with. */
int keep_network(void);

/* Moves this process into the network that another keeper holds. Sets errno if it cannot. */
bool network_join(pid_t keeper);

#endif
