/*
 * Learns how a descendant has ended whose own parent reaps it, and may keep its status to itself. From
 * Linux 6.15 a pidfd keeps that status. Before that only a tracer is told.
 */
#include "watch.h"

#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "proc.h"

/* The first version of struct pidfd_info, which older headers lack. */
struct exit_info {
	uint64_t mask, cgroup;
	uint32_t ids[11];
	int32_t status;
};
#define GET_EXIT_INFO _IOWR(0xFF, 11, struct exit_info)
enum { INFO_EXIT = 1 << 3 };

static struct {
	pid_t pid;
	int file;
} watched[MAX_WATCHED];
static int watched_count;

void watch_process(pid_t pid)
{
	if (watched_count == MAX_WATCHED) {
		return;
	}
	int file = syscall(SYS_pidfd_open, pid, 0);
	if (file >= 0) {
		watched[watched_count].pid = pid;
		watched[watched_count++].file = file;
	}
}

int watch_sources(struct pollfd sources[MAX_WATCHED])
{
	for (int index = 0; index < watched_count; index++) {
		sources[index] = (struct pollfd){.fd = watched[index].file, .events = POLLIN};
	}
	return watched_count;
}

/* A zombie has its status in /proc, and the pidfd has it from when the zombie is reaped. */
static bool read_status(pid_t pid, int file, int *status)
{
	const bool is_zombie = read_exit_status(pid, status);
	struct exit_info info = {.mask = INFO_EXIT};
	const bool is_reaped = ioctl(file, GET_EXIT_INFO, &info) == 0 && info.mask & INFO_EXIT;
	*status = is_reaped ? info.status : *status;
	return is_reaped || is_zombie;
}

void watch_collect(void (*report)(pid_t pid, int status))
{
	for (int index = watched_count - 1; index >= 0; index--) {
		struct pollfd source = {.fd = watched[index].file, .events = POLLIN};
		if (poll(&source, 1, 0) <= 0) {
			continue;
		}
		int status;
		if (read_status(watched[index].pid, source.fd, &status)) {
			report(watched[index].pid, status);
		}
		close(source.fd);
		watched[index] = watched[--watched_count];
	}
}
