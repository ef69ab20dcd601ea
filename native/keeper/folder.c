/* Keeps a temporary folder, and the few files that its programs have to have elsewhere. */
#include "folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "owner.h"

enum { MAX_ADOPTED = 16 };

static char *adopted[MAX_ADOPTED];
static int adopted_count;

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

static void obey(const char *verb, const char *path)
{
	if (strcmp(verb, "adopt") == 0 && adopted_count < MAX_ADOPTED) {
		adopted[adopted_count++] = strdup(path);
	}
}

/* A socket, or a link that leads elsewhere, is one that another desktop has since put in the same place. */
static void remove_adopted(const char *path, const char *folder)
{
	char target[PATH_MAX] = "";
	struct stat status;
	if (readlink(path, target, sizeof(target) - 1) > 0
	        ? strncmp(target, folder, strlen(folder)) == 0
	        : lstat(path, &status) == 0 && S_ISREG(status.st_mode)) {
		unlink(path);
	}
}

int keep_folder(char *path)
{
	if (!mkdtemp(path)) {
		return owner_report_failure();
	}
	int folder = open(path, O_RDONLY | O_DIRECTORY);
	dprintf(OWNER, "folder %s\n", path);
	struct pollfd sources[OWN_SOURCES];
	while (owner_wait(sources, OWN_SOURCES, obey)) {
	}
	/* Each program's keeper holds a shared lock for as long as anything could still write here. */
	flock(folder, LOCK_EX);
	for (int index = 0; index < adopted_count; index++) {
		remove_adopted(adopted[index], path);
	}
	remove_tree(AT_FDCWD, path);
	return 0;
}
