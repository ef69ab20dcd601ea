/*
 * Cleans up after an owner that may be killed without warning. The owner holds the other end of the socket
 * on descriptor 3; when that closes, for whatever reason, the keeper ends what it keeps.
 *
 *   hands-keeper folder TEMPLATE
 *     makes a temporary folder, and removes it once its programs are gone. The order "adopt PATH" has it
 * remove that file too. hands-keeper network holds a network that leads nowhere. hands-keeper run FOLDER
 * traced|untraced NETWORK ARGV... runs a program, and ends it with everything that it started. NETWORK is the
 * id of a keeper of a network, or 0.
 *
 * The first report is "folder PATH", "network PID", "started PID" or "failed ERRNO REASON". For a program:
 *
 *   - "exited PID CODE" and "killed PID SIGNAL" tell of an end. The order "watch PID" or "trace PID" asks for
 *     that of a descendant which has a parent of its own. Its report has "watched" as a last word.
 *   - "crashing PID SIGNAL" says that a traced process is about to die of a fault. Its stack follows,
 *     as lines of the form "stack TEXT", and then "backtrace PID".
 *   - The order "stacks PID" is answered by such lines for all the threads, and then by "stacks PID".
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "folder.h"
#include "network.h"
#include "owner.h"
#include "program.h"

int main(int argc, char **argv)
{
	owner_init();
	if (argc == 3 && strcmp(argv[1], "folder") == 0) {
		return keep_folder(argv[2]);
	}
	if (argc == 2 && strcmp(argv[1], "network") == 0) {
		return keep_network();
	}
	if (argc > 5 && strcmp(argv[1], "run") == 0) {
		return keep_program(
		    &(struct program){argv[2], strcmp(argv[3], "traced") == 0, atoi(argv[4]), argv + 5});
	}
	fputs("usage: hands-keeper folder TEMPLATE | network | run FOLDER traced|untraced NETWORK ARGV...\n",
	      stderr);
	return 2;
}
