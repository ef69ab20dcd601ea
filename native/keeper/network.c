/* A network namespace with nothing but a loopback interface of its own. See user_namespaces(7). */
#include "network.h"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "owner.h"

static bool write_file(const char *path, const char *text)
{
	int file = open(path, O_WRONLY | O_CLOEXEC);
	return file >= 0 && dprintf(file, "%s", text) > 0 && close(file) == 0;
}

/* Whoever lacks the privilege to make a network gets it in a user namespace, and keeps their ids there. */
static bool unshare_as_user(void)
{
	char user[32], group[32];
	snprintf(user, sizeof(user), "%u %u 1", geteuid(), geteuid());
	snprintf(group, sizeof(group), "%u %u 1", getegid(), getegid());
	return unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 && write_file("/proc/self/uid_map", user) &&
	       write_file("/proc/self/setgroups", "deny") && write_file("/proc/self/gid_map", group);
}

static bool start_loopback(void)
{
	struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP};
	int file = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	return file >= 0 && ioctl(file, SIOCSIFFLAGS, &request) == 0 && close(file) == 0;
}

static void ignore(const char *verb, const char *subject)
{
}

int keep_network(void)
{
	if ((unshare(CLONE_NEWNET) < 0 && !unshare_as_user()) || !start_loopback()) {
		return owner_report_failure();
	}
	dprintf(OWNER, "network %d\n", getpid());
	struct pollfd sources[OWN_SOURCES];
	while (owner_wait(sources, OWN_SOURCES, ignore)) {
	}
	return 0;
}

static bool join(pid_t keeper, const char *kind)
{
	char path[64];
	snprintf(path, sizeof(path), "/proc/%d/ns/%s", keeper, kind);
	int file = open(path, O_RDONLY | O_CLOEXEC);
	return file >= 0 && setns(file, 0) == 0;
}

bool network_join(pid_t keeper)
{
	return join(keeper, "net") || (join(keeper, "user") && join(keeper, "net"));
}
