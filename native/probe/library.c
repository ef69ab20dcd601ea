/* Finds functions in the libraries that an app has loaded, which Python does without making them global. */
#include "library.h"

#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

struct search {
	const char *name;
	char path[PATH_MAX];
};

static int match(struct dl_phdr_info *info, size_t size, void *data)
{
	struct search *search = data;
	const char *slash = strrchr(info->dlpi_name, '/');
	if (!slash || strncmp(slash + 1, search->name, strlen(search->name)) != 0) {
		return 0;
	}
	snprintf(search->path, sizeof search->path, "%s", info->dlpi_name);
	return 1;
}

/* The handle is never closed, so the library stays for as long as the probe may call it. */
void *library_find(const char *name)
{
	struct search search = {.name = name};
	return dl_iterate_phdr(match, &search) ? dlopen(search.path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

bool library_bind(void *library, const char *symbol, void *function)
{
	void *address = dlsym(library, symbol);
	memcpy(function, &address, sizeof address);
	if (!address) {
		// The app must not find the probe's error there.
		dlerror();
	}
	return address != NULL;
}

void *library_variable(void *library, const char *symbol)
{
	void *address;
	if (!library_bind(RTLD_DEFAULT, symbol, &address)) {
		library_bind(library, symbol, &address);
	}
	return address;
}
