/* Keeps a program with everything that it starts, and reports how its processes end. */
#include "program.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "network.h"
#include "owner.h"
#include "proc.h"
#include "trace.h"
#include "watch.h"

static void report_end(pid_t pid, int status, const char *note)
{
	if (WIFSIGNALED(status)) {
		dprintf(OWNER, "killed %d %d%s\n", pid, WTERMSIG(status), note);
	} else {
		dprintf(OWNER, "exited %d %d%s\n", pid, WEXITSTATUS(status), note);
	}
}

static void report_watched(pid_t pid, int status)
{
	/* One that has outlived its parent is the keeper's child by now, and is reported when it is reaped. */
	if (parent_of(pid) != getpid()) {
		report_end(pid, status, " watched");
	}
}

static void obey(const char *verb, const char *subject)
{
	const pid_t pid = atoi(subject);
	if (strcmp(verb, "stacks") == 0) {
		trace_report_stacks(pid);
	} else if (strcmp(verb, "trace") != 0 || !trace_start(pid)) {
		trace_stop(pid);
		watch_process(pid);
	}
}

static void kill_children(void)
{
	DIR *processes = opendir("/proc");
	if (!processes) {
		return;
	}
	for (struct dirent *entry; (entry = readdir(processes));) {
		pid_t pid = atoi(entry->d_name);
		if (pid > 0 && parent_of(pid) == getpid()) {
			kill(pid, SIGKILL);
		}
	}
	closedir(processes);
}

/* Reports the children that have ended, and forgets *program if it is one. Returns whether any are left. */
static bool reap(pid_t *program, bool block)
{
	for (;; block = false) {
		siginfo_t news = {0};
		const bool has_children = waitid(P_ALL, 0, &news, WEXITED | WNOWAIT | (block ? 0 : WNOHANG)) == 0;
		const pid_t pid = news.si_pid;
		if (pid == 0) {
			return has_children;
		}
		/* A tracer also hears of threads and of processes that are not its children. It has to ask which
		 * this is before it is reaped. */
		const pid_t process = process_of(pid);
		const bool is_child = process == pid && parent_of(pid) == getpid();
		int status;
		if (waitpid(pid, &status, WNOHANG) <= 0) {
			continue;
		}
		if (WIFSTOPPED(status)) {
			trace_resume(process, pid, status);
		} else if (process == pid) {
			trace_stop(pid);
			/* A wrapper ends after what it has run, and has to be reported in that order. */
			watch_collect(report_watched);
			report_end(pid, status, is_child ? "" : " watched");
			*program = pid == *program ? 0 : *program;
		}
	}
}

/* Returns only if the program cannot be run. `gate` closes when the keeper is ready for it. */
static void become_program(const struct program *program, int gate)
{
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	setsid();
	if (read(gate, &(char){0}, 1) == 0) {
		execvp(program->argv[0], program->argv);
	}
}

/* Returns -1 and sets errno if the program cannot be run. */
static pid_t start_program(const struct program *program)
{
	int failure[2], gate[2];
	if (pipe2(failure, O_CLOEXEC) < 0 || pipe2(gate, O_CLOEXEC) < 0) {
		return -1;
	}
	const pid_t keeper = getpid();
	pid_t pid = fork();
	if (pid == 0) {
		close(gate[1]);
		/* Joining a user namespace clears the signal below, so it comes first. */
		if (!program->network || network_join(program->network)) {
			prctl(PR_SET_PDEATHSIG, SIGKILL);
			/* That signal never comes if the keeper has been killed already. */
			if (getppid() != keeper) {
				_exit(126);
			}
			become_program(program, gate[0]);
		}
		_exit(write(failure[1], &errno, sizeof(errno)) > 0 ? 127 : 126);
	}
	if (pid > 0 && program->is_traced) {
		trace_start(pid);
	}
	close(gate[0]);
	close(gate[1]);
	close(failure[1]);
	int reason;
	if (pid > 0 && read(failure[0], &reason, sizeof(reason)) > 0) {
		waitpid(pid, NULL, 0);
		errno = reason;
		return -1;
	}
	return pid;
}

int keep_program(const struct program *program)
{
	int lock = open(program->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	/* As a subreaper, the keeper inherits whatever a launcher or a daemon leaves behind. */
	if (lock < 0 || flock(lock, LOCK_SH) < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) < 0) {
		return owner_report_failure();
	}
	pid_t pid = start_program(program);
	if (pid < 0) {
		return owner_report_failure();
	}
	/* The writer of the program's input has to learn when the program stops reading. */
	close(STDIN_FILENO);
	open("/dev/null", O_RDONLY);
	dprintf(OWNER, "started %d\n", pid);
	struct pollfd sources[OWN_SOURCES + MAX_WATCHED];
	while (owner_wait(sources, OWN_SOURCES + watch_sources(sources + OWN_SOURCES), obey)) {
		watch_collect(report_watched);
		if (!reap(&pid, false)) {
			watch_collect(report_watched);
			return 0;
		}
	}
	watch_collect(report_watched);
	if (pid) {
		/* The whole group at once, so that no member gets to react to the death of another. */
		kill(-pid, SIGKILL);
		reap(&pid, true);
	}
	while (reap(&pid, false)) {
		kill_children();
		reap(&pid, true);
	}
	return 0;
}
