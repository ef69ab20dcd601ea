/*
 * Cleans up after an owner that may be killed without warning. The owner holds the other end of the socket
 * on descriptor 3; when that closes, for whatever reason, the keeper ends what it keeps.
 *
 *   hands-keeper folder TEMPLATE      makes a temporary folder, and removes it once its programs are gone
 *   hands-keeper run FOLDER ARGV...   runs a program, and ends it with everything that it started
 *
 * Reports, one per line: "folder PATH", "started PID", "failed REASON", "exited PID CODE",
 * "killed PID SIGNAL".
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

enum { OWNER = 3 };

static int signals;

static int report_failure(void)
{
	dprintf(OWNER, "failed %s\n", strerror(errno));
	return 1;
}

/* Returns false once the keeper is to finish, and true when a child has changed state. */
static bool wait_for_news(void)
{
	struct pollfd sources[] = {{.fd = OWNER, .events = POLLIN}, {.fd = signals, .events = POLLIN}};
	while (poll(sources, 2, -1) < 0 && errno == EINTR) {
	}
	struct signalfd_siginfo signal;
	return !sources[0].revents && read(signals, &signal, sizeof(signal)) > 0 && signal.ssi_signo == SIGCHLD;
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

static pid_t parent_of(pid_t pid)
{
	char text[512];
	snprintf(text, sizeof(text), "/proc/%d/stat", pid);
	int file = open(text, O_RDONLY);
	ssize_t length = read(file, text, sizeof(text) - 1);
	close(file);
	text[length > 0 ? length : 0] = '\0';
	const char *after_name = strrchr(text, ')');
	pid_t parent;
	return after_name && sscanf(after_name, ") %*c %d", &parent) == 1 ? parent : 0;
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
	int status;
	pid_t pid;
	for (; (pid = waitpid(-1, &status, block ? 0 : WNOHANG)) > 0; block = false) {
		if (WIFSIGNALED(status)) {
			dprintf(OWNER, "killed %d %d\n", pid, WTERMSIG(status));
		} else {
			dprintf(OWNER, "exited %d %d\n", pid, WEXITSTATUS(status));
		}
		if (pid == *program) {
			*program = 0;
		}
	}
	return pid == 0;
}

/* Returns -1 and sets errno if the program cannot be run. */
static pid_t start_program(char **argv)
{
	int failure[2];
	if (pipe2(failure, O_CLOEXEC) < 0) {
		return -1;
	}
	pid_t pid = fork();
	if (pid == 0) {
		sigset_t none;
		sigemptyset(&none);
		sigprocmask(SIG_SETMASK, &none, NULL);
		setsid();
		prctl(PR_SET_PDEATHSIG, SIGKILL);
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
