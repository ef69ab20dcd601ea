#include "owner.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

static int signals;

void owner_init(void)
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
}

int owner_report_failure(void)
{
	dprintf(OWNER, "failed %d %s\n", errno, strerror(errno));
	return 1;
}

/* Returns false if the owner has gone. */
static bool take_order(void (*obey)(const char *verb, const char *subject))
{
	char line[256];
	size_t length = 0;
	for (; length == 0 || line[length - 1] != '\n'; length++) {
		if (length == sizeof(line) || read(OWNER, line + length, 1) != 1) {
			return false;
		}
	}
	line[length - 1] = '\0';
	char *subject = line;
	const char *verb = strsep(&subject, " ");
	if (subject) {
		obey(verb, subject);
	}
	return true;
}

bool owner_wait(struct pollfd *sources, int count, void (*obey)(const char *verb, const char *subject))
{
	sources[0] = (struct pollfd){.fd = OWNER, .events = POLLIN};
	sources[1] = (struct pollfd){.fd = signals, .events = POLLIN};
	while (poll(sources, count, -1) < 0 && errno == EINTR) {
	}
	if (sources[0].revents) {
		return take_order(obey);
	}
	struct signalfd_siginfo signal;
	return !sources[1].revents || (read(signals, &signal, sizeof(signal)) > 0 && signal.ssi_signo == SIGCHLD);
}
