/* A program without a window that goes wrong in the way that its argument names. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile int has_begun;

static void *write_through_null(void *unused)
{
	has_begun = 1;
	*(volatile int *)unused = 1;
	return NULL;
}

static int recurse_for_ever(volatile int depth)
{
	return depth < 0 ? 0 : recurse_for_ever(depth + 1) + 1;
}

static void raise_again(int number)
{
	signal(number, SIG_DFL);
	raise(number);
}

static void exit_cleanly(int number)
{
	_Exit(0);
}

int main(int argc, char **argv)
{
	pthread_t thread;
	if (strcmp(argv[1], "thread") == 0) {
		pthread_create(&thread, NULL, write_through_null, NULL);
		pthread_join(thread, NULL);
	} else if (strcmp(argv[1], "race") == 0) {
		pthread_create(&thread, NULL, write_through_null, NULL);
		while (!has_begun) {
		}
		/* That is time enough for the fault, but not for reading its backtrace. */
		usleep(20000);
		return 0;
	} else if (strcmp(argv[1], "overflow") == 0) {
		recurse_for_ever(0);
	} else if (strcmp(argv[1], "abort") == 0) {
		abort();
	} else if (strcmp(argv[1], "leak") == 0) {
		for (int count = 0; count < 9; count++) {
			strdup(argv[1]);
		}
		return 0;
	}
	if (strcmp(argv[1], "null") != 0) {
		signal(SIGSEGV, strcmp(argv[1], "handler") == 0 ? raise_again : exit_cleanly);
	}
	write_through_null(NULL);
}
