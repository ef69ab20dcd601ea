/*
 * Learns how a descendant has ended whose own parent reaps it, and may keep its status to itself. From
 * Linux 6.15 a pidfd keeps that status. Before that only a tracer is told.
 */
#include "watch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The first version of struct pidfd_info, which older headers lack. */
struct exit_info {
	uint64_t mask, cgroup;
	uint32_t ids[11];
	int32_t status;
};
#define GET_EXIT_INFO _IOWR(0xFF, 11, struct exit_info)
enum { INFO_EXIT = 1 << 3 };

/* These count from 1, as in proc_pid_stat(5). */
enum { STATE_FIELD = 3, PARENT_FIELD = 4, EXIT_CODE_FIELD = 52 };

static struct {
	pid_t pid;
	int file;
} watched[MAX_WATCHED];
static int watched_count;

/* The start of a field in `text`, which it fills. NULL if the process has been reaped. */
static const char *stat_field(pid_t pid, int field, char text[static 2048])
{
	snprintf(text, 2048, "/proc/%d/stat", pid);
	int file = open(text, O_RDONLY | O_CLOEXEC);
	ssize_t length = read(file, text, 2047);
	close(file);
	text[length > 0 ? length : 0] = '\0';
	const char *at = strrchr(text, ')');
	for (int next = STATE_FIELD; at && next <= field; next++) {
		at = strchr(at + 1, ' ');
	}
	return at ? at + 1 : NULL;
}

pid_t parent_of(pid_t pid)
{
	char text[2048];
	const char *parent = stat_field(pid, PARENT_FIELD, text);
	return parent ? atoi(parent) : 0;
}

void watch_process(pid_t pid, bool trace)
{
	if (watched_count == MAX_WATCHED || (trace && ptrace(PTRACE_SEIZE, pid, 0, 0) == 0)) {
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
	char text[2048];
	const char *code = stat_field(pid, EXIT_CODE_FIELD, text);
	struct exit_info info = {.mask = INFO_EXIT};
	const bool is_reaped = ioctl(file, GET_EXIT_INFO, &info) == 0 && info.mask & INFO_EXIT;
	*status = is_reaped ? info.status : code ? atoi(code) : 0;
	return is_reaped || code;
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

void watch_resume(pid_t pid, int status)
{
	const int signal = WSTOPSIG(status);
	if (status >> 16 != PTRACE_EVENT_STOP) {
		ptrace(PTRACE_CONT, pid, 0, (long)signal);
	} else {
		/* Any other signal than SIGTRAP has stopped the whole process, which has to stay so until SIGCONT. */
		ptrace(signal == SIGTRAP ? PTRACE_CONT : PTRACE_LISTEN, pid, 0, 0);
	}
}
