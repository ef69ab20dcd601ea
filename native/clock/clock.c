/*
 * Is preloaded in front of libfaketime. An allocator such as jemalloc reads the monotonic clock as it starts.
 * libfaketime would then start too, and allocate, and the program would wait for itself for ever.
 */
#include <dlfcn.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int (*next)(clockid_t, struct timespec *);

/* Preloaded libraries are initialised from the last to the first, so libfaketime has started by now. */
__attribute__((constructor)) static void find_next(void)
{
	next = dlsym(RTLD_NEXT, "clock_gettime");
}

int clock_gettime(clockid_t clock, struct timespec *time)
{
	if (!next && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) {
		find_next();
	}
	return next ? next(clock, time) : syscall(SYS_clock_gettime, clock, time);
}
