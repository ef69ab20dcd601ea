/*
 * The way into an app. The probe has no constructor and no thread: it wakes when the process connects to a
 * display, by which time its toolkit is loaded. In any other process it only passes `connect` on. GDK 3 may
 * connect before GTK 3 is loaded, so gtk3_input.c wakes the probe for that.
 */
#include "library.h"
#include "server.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

static bool is_display(const struct sockaddr *address, socklen_t size)
{
	size_t start = offsetof(struct sockaddr_un, sun_path);
	if (size <= start || size > sizeof(struct sockaddr_un) || address->sa_family != AF_UNIX) {
		return false;
	}
	// Neither an abstract name nor a path that fills the field ends with a zero.
	const char *path = (const char *)address + start;
	const char *wayland = getenv("WAYLAND_DISPLAY");
	return memmem(path, size - start, "/.X11-unix/X", strlen("/.X11-unix/X")) ||
	       (wayland && *wayland && memmem(path, size - start, wayland, strlen(wayland)));
}

EXPORTED int connect(int file, __CONST_SOCKADDR_ARG address, socklen_t size)
{
	static int (*_Atomic next)(int, __CONST_SOCKADDR_ARG, socklen_t);
	if (!next) {
		next = dlsym(RTLD_NEXT, "connect");
	}
	int result = next(file, address, size);
	int error = errno;
	if (result == 0 && is_display(address.__sockaddr__, size)) {
		server_start(&gtk4_toolkit);
		server_start(&qt_toolkit);
	}
	errno = error;
	return result;
}

/* GCC's AddressSanitizer refuses to start behind any preloaded library, for fear that it replaces malloc. */
const char *__asan_default_options(void);
EXPORTED __attribute__((no_sanitize_address)) const char *__asan_default_options(void)
{
	return "verify_asan_link_order=0";
}
