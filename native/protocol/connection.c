#include "connection.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "request.h"
#include "transfer.h"

enum { MAX_LINE = 64 * 1024, MAX_UNSENT = 16 * 1024 * 1024, MAX_CONNECTIONS = 64 };

/* In milliseconds: for how long one client is served before all else has its turn. */
enum { TIME_SLICE = 8 };

void *allocate(size_t size)
{
	void *memory = calloc(1, size);
	if (!memory) {
		abort();
	}
	return memory;
}

int64_t monotonic_milliseconds(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int append(const char *bytes, size_t size, void *array)
{
	void *space = size ? wl_array_add(array, size) : NULL;
	if (space) {
		memcpy(space, bytes, size);
	} else if (size) {
		abort();
	}
	return 0;
}

void connection_send(struct connection *connection, json_t *message)
{
	json_dump_callback(message, append, &connection->unsent, JSON_COMPACT);
	append("\n", 1, &connection->unsent);
	json_decref(message);
}

void endpoint_broadcast(struct endpoint *endpoint, json_t *message)
{
	struct connection *connection;
	wl_list_for_each (connection, &endpoint->connections, link) {
		if (connection->greeted) {
			connection_send(connection, json_incref(message));
		}
	}
	json_decref(message);
}

static void destroy(struct connection *connection)
{
	wl_list_remove(&connection->link);
	connection->endpoint->service->forget(connection);
	wl_event_source_remove(connection->source);
	close(connection->socket);
	if (connection->frame >= 0) {
		close(connection->frame);
	}
	if (connection->frame_memory) {
		munmap(connection->frame_memory, connection->frame_size);
	}
	if (connection->clipboard_pipe >= 0) {
		close(connection->clipboard_pipe);
	}
	wl_array_release(&connection->line);
	wl_array_release(&connection->unsent);
	free(connection);
}

static void flush(struct connection *connection)
{
	struct wl_array *unsent = &connection->unsent;
	ssize_t sent = send(connection->socket, unsent->data, unsent->size, MSG_NOSIGNAL);
	if (sent > 0) {
		unsent->size -= sent;
		memmove(unsent->data, (char *)unsent->data + sent, unsent->size);
	}
	if ((sent < 0 && errno != EAGAIN) || unsent->size > MAX_UNSENT) {
		/* The hangup that follows destroys the connection. */
		unsent->size = 0;
		shutdown(connection->socket, SHUT_RDWR);
	}
	wl_event_source_fd_update(connection->source, WL_EVENT_READABLE | (unsent->size ? WL_EVENT_WRITABLE : 0));
}

void endpoint_flush(struct endpoint *endpoint)
{
	struct connection *connection;
	wl_list_for_each (connection, &endpoint->connections, link) {
		if (connection->unsent.size) {
			flush(connection);
		}
	}
}

static void take(struct connection *connection, const char *bytes, size_t size, bool ends_line)
{
	struct wl_array *line = &connection->line;
	if (!connection->skipping_line && line->size + size > MAX_LINE) {
		connection->skipping_line = true;
		request_fail(&(struct request){.connection = connection}, "too_large",
		             "a line may have at most %d bytes", MAX_LINE);
	}
	if (!connection->skipping_line) {
		append(bytes, size, line);
		if (ends_line && line->size) {
			request_handle(connection, line->data, line->size);
		}
	}
	if (ends_line) {
		line->size = 0;
		connection->skipping_line = false;
	}
}

static int handle_socket(int socket, uint32_t mask, void *data)
{
	struct connection *connection = data;
	char bytes[16 * 1024];
	ssize_t size = recv(socket, bytes, sizeof(bytes), MSG_PEEK), start = 0;
	if (size == 0 || (size < 0 && errno != EAGAIN)) {
		destroy(connection);
		return 0;
	}
	for (int64_t deadline = monotonic_milliseconds() + TIME_SLICE;
	     start < size && monotonic_milliseconds() < deadline;) {
		const char *newline = memchr(bytes + start, '\n', size - start);
		ssize_t end = newline ? newline - bytes : size;
		take(connection, bytes + start, end - start, newline != NULL);
		start = end + (newline != NULL);
	}
	if (start > 0) {
		recv(socket, bytes, start, 0);
	}
	if (connection->unsent.size) {
		wl_event_source_fd_update(connection->source, WL_EVENT_READABLE | WL_EVENT_WRITABLE);
	}
	if (mask & WL_EVENT_WRITABLE) {
		flush(connection);
	}
	return 0;
}

static bool is_our_user(int socket)
{
	struct ucred peer;
	return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof(peer)}) == 0 &&
	       peer.uid == geteuid();
}

static int handle_listener(int listener, uint32_t mask, void *data)
{
	struct endpoint *endpoint = data;
	int socket = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
	if (socket < 0) {
		return 0;
	}
	struct connection *connection = allocate(sizeof(*connection));
	*connection =
	    (struct connection){.endpoint = endpoint, .socket = socket, .frame = -1, .clipboard_pipe = -1};
	if (is_our_user(socket) && wl_list_length(&endpoint->connections) < MAX_CONNECTIONS) {
		connection->source =
		    wl_event_loop_add_fd(endpoint->loop, socket, WL_EVENT_READABLE, handle_socket, connection);
	}
	if (!connection->source) {
		close(socket);
		free(connection);
		return 0;
	}
	wl_list_insert(&endpoint->connections, &connection->link);
	return 0;
}

bool endpoint_listen(struct endpoint *endpoint, const char *path)
{
	wl_list_init(&endpoint->connections);
	wl_list_init(&endpoint->transfers);
	int listener = endpoint->socket = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	if (strlen(path) >= sizeof(address.sun_path)) {
		errno = ENAMETOOLONG;
		return false;
	}
	strcpy(address.sun_path, path);
	strcpy(endpoint->path, path);
	return listener >= 0 && bind(listener, (struct sockaddr *)&address, sizeof(address)) == 0 &&
	       listen(listener, SOMAXCONN) == 0 &&
	       (endpoint->source =
	            wl_event_loop_add_fd(endpoint->loop, listener, WL_EVENT_READABLE, handle_listener, endpoint));
}

void endpoint_close(struct endpoint *endpoint)
{
	struct connection *connection, *next;
	wl_list_for_each_safe (connection, next, &endpoint->connections, link) {
		destroy(connection);
	}
	transfers_cancel(endpoint);
	if (endpoint->source) {
		wl_event_source_remove(endpoint->source);
	}
	close(endpoint->socket);
}
