/* What /proc says of a process. See proc_pid_stat(5) and proc_pid_status(5). */
#include "proc.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* These count from 1. */
enum { STATE_FIELD = 3, PARENT_FIELD = 4, EXIT_CODE_FIELD = 52 };

size_t proc_read(pid_t pid, const char *name, char *text, size_t size)
{
	char path[64];
	snprintf(path, sizeof(path), "/proc/%d/%s", pid, name);
	int file = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t length = read(file, text, size - 1);
	close(file);
	length = length > 0 ? length : 0;
	text[length] = '\0';
	return length;
}

static bool read_stat_field(pid_t pid, int field, int *value)
{
	char text[2048];
	proc_read(pid, "stat", text, sizeof(text));
	const char *at = strrchr(text, ')');
	for (int next = STATE_FIELD; at && next <= field; next++) {
		at = strchr(at + 1, ' ');
	}
	*value = at ? atoi(at + 1) : 0;
	return at != NULL;
}

pid_t parent_of(pid_t pid)
{
	pid_t parent;
	read_stat_field(pid, PARENT_FIELD, &parent);
	return parent;
}

bool read_exit_status(pid_t pid, int *status)
{
	return read_stat_field(pid, EXIT_CODE_FIELD, status);
}

static unsigned long long read_status_line(pid_t pid, const char *label, int base)
{
	static char text[16384];
	proc_read(pid, "status", text, sizeof(text));
	const char *line = strstr(text, label);
	return line ? strtoull(line + strlen(label), NULL, base) : 0;
}

pid_t process_of(pid_t thread)
{
	return read_status_line(thread, "\nTgid:", 10);
}

bool is_caught_or_ignored(pid_t pid, int signal)
{
	return (read_status_line(pid, "\nSigCgt:", 16) | read_status_line(pid, "\nSigIgn:", 16)) >> (signal - 1) &
	       1;
}

int list_threads(pid_t pid, pid_t threads[MAX_THREADS])
{
	char path[64];
	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	DIR *folder = opendir(path);
	if (!folder) {
		return 0;
	}
	int count = 0;
	for (struct dirent *entry; count < MAX_THREADS && (entry = readdir(folder));) {
		count += (threads[count] = atoi(entry->d_name)) > 0;
	}
	closedir(folder);
	return count;
}
