/*
 * Cleans up after an owner that may be killed without warning. The owner holds the other end of the socket
 * on descriptor 3; when that closes, for whatever reason, the keeper ends what it keeps.
 *
 *   hands-keeper folder TEMPLATE      makes a temporary folder, and removes it once its programs are gone
 *   hands-keeper run FOLDER ARGV...   runs a program, and ends it with everything that it started
 *
 * Reports, one per line: "folder PATH", "started PID", "failed ERRNO REASON", "exited PID CODE",
 * "killed PID SIGNAL". The owner may write "watch PID" or "trace PID" for a descendant that has a parent of
 * its own. The report of its end then has "watched" as a last word.
 */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "watch.h"

enum { OWNER = 3 };

static int signals;

static int report_failure(void)
{
	dprintf(OWNER, "failed %d %s\n", errno, strerror(errno));
	return 1;
}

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

/* Returns false if the owner has gone. */
static bool take_order(void)
{
	char line[32], verb[8];
	size_t length = 0;
	for (; length == 0 || line[length - 1] != '\n'; length++) {
		if (length == sizeof(line) - 1 || read(OWNER, line + length, 1) != 1) {
			return false;
		}
	}
	line[length] = '\0';
	pid_t pid;
	if (sscanf(line, "%7s %d", verb, &pid) == 2) {
		watch_process(pid, strcmp(verb, "trace") == 0);
	}
	return true;
}

/* Returns false once the keeper is to finish, and true when a child may have changed state. */
static bool wait_for_news(void)
{
	struct pollfd sources[2 + MAX_WATCHED] = {{.fd = OWNER, .events = POLLIN},
	                                          {.fd = signals, .events = POLLIN}};
	const int count = 2 + watch_sources(sources + 2);
	while (poll(sources, count, -1) < 0 && errno == EINTR) {
	}
	watch_collect(report_watched);
	if (sources[0].revents) {
		return take_order();
	}
	struct signalfd_siginfo signal;
	return !sources[1].revents || (read(signals, &signal, sizeof(signal)) > 0 && signal.ssi_signo == SIGCHLD);
}

/* Follows no links, and opens up folders that an app made read-only. */
static void remove_tree(int parent, const char *name)
{
	if (unlinkat(parent, name, 0) == 0 || errno != EISDIR) {
		return;
	}
	fchmodat(parent, name, S_IRWXU, 0);
	DIR *folder = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
	if (!folder) {
		return;
	}
	for (struct dirent *entry; (entry = readdir(folder));) {
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
			remove_tree(dirfd(folder), entry->d_name);
		}
	}
	closedir(folder);
	unlinkat(parent, name, AT_REMOVEDIR);
}

static int keep_folder(char *path)
{
	if (!mkdtemp(path)) {
		return report_failure();
	}
	int folder = open(path, O_RDONLY | O_DIRECTORY);
	dprintf(OWNER, "folder %s\n", path);
	while (wait_for_news()) {
	}
	/* Each program's keeper holds a shared lock for as long as anything could still write here. */
	flock(folder, LOCK_EX);
	remove_tree(AT_FDCWD, path);
	return 0;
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
		if (news.si_pid == 0) {
			return has_children;
		}
		/* A tracer hears of a process that is not its child too, and has to ask before the process is reaped.
		 */
		const bool is_child = parent_of(news.si_pid) == getpid();
		int status;
		if (waitpid(news.si_pid, &status, WNOHANG) <= 0) {
			continue;
		}
		if (WIFSTOPPED(status)) {
			watch_resume(news.si_pid, status);
			continue;
		}
		/* A wrapper ends after what it has run, and has to be reported in that order. */
		watch_collect(report_watched);
		report_end(news.si_pid, status, is_child ? "" : " watched");
		if (news.si_pid == *program) {
			*program = 0;
		}
	}
}

/* Returns -1 and sets errno if the program cannot be run. */
static pid_t start_program(char **argv)
{
	int failure[2];
	if (pipe2(failure, O_CLOEXEC) < 0) {
		return -1;
	}
	const pid_t keeper = getpid();
	pid_t pid = fork();
	if (pid == 0) {
		sigset_t none;
		sigemptyset(&none);
		sigprocmask(SIG_SETMASK, &none, NULL);
		setsid();
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		/* That signal never comes if the keeper has been killed already. */
		if (getppid() != keeper) {
			_exit(126);
		}
		execvp(argv[0], argv);
		_exit(write(failure[1], &errno, sizeof(errno)) > 0 ? 127 : 126);
	}
	close(failure[1]);
	int reason;
	if (pid > 0 && read(failure[0], &reason, sizeof(reason)) > 0) {
		waitpid(pid, NULL, 0);
		errno = reason;
		return -1;
	}
	return pid;
}

static int keep_program(const char *folder, char **argv)
{
	int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	/* As a subreaper, the keeper inherits whatever a launcher or a daemon leaves behind. */
	if (lock < 0 || flock(lock, LOCK_SH) < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) < 0) {
		return report_failure();
	}
	pid_t program = start_program(argv);
	if (program < 0) {
		return report_failure();
	}
	dprintf(OWNER, "started %d\n", program);
	while (wait_for_news()) {
		if (!reap(&program, false)) {
			watch_collect(report_watched);
			return 0;
		}
	}
	if (program) {
		/* The whole group at once, so that no member gets to react to the death of another. */
		kill(-program, SIGKILL);
		reap(&program, true);
	}
	while (reap(&program, false)) {
		kill_children();
		reap(&program, true);
	}
	return 0;
}

int main(int argc, char **argv)
{
	sigset_t handled;
	sigemptyset(&handled);
	const int numbers[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE};
	for (size_t i = 0; i < sizeof(numbers) / sizeof(*numbers); i++) {
		sigaddset(&handled, numbers[i]);
	}
	sigprocmask(SIG_BLOCK, &handled, NULL);
	signals = signalfd(-1, &handled, SFD_CLOEXEC);
	fcntl(OWNER, F_SETFD, FD_CLOEXEC);

	if (argc == 3 && strcmp(argv[1], "folder") == 0) {
		return keep_folder(argv[2]);
	}
	if (argc > 3 && strcmp(argv[1], "run") == 0) {
		return keep_program(argv[2], argv + 3);
	}
	fputs("usage: hands-keeper folder TEMPLATE | hands-keeper run FOLDER ARGV...\n", stderr);
	return 2;
}
