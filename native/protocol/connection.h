#ifndef HANDS_CONNECTION_H
#define HANDS_CONNECTION_H

#include <jansson.h>
#include <stdbool.h>
#include <wayland-server-core.h>

/* Each server of the seat protocol has its own. */
struct server;
struct window;

struct connection;
struct method;

struct service {
	const struct method *methods; // the last has no name
	/* Brings the server and its clients up to date with what the apps have done. */
	void (*settle)(struct server *server);
	struct window *(*find_window)(struct server *server, json_int_t id);
	/* NULL unless requests that act have to be refused. */
	const char *(*why_taken_over)(struct server *server);
	/* Just before the connection is freed. */
	void (*forget)(struct connection *connection);
};

/* Where a server listens. */
struct endpoint {
	struct server *server;
	const struct service *service;
	struct wl_event_loop *loop;
	char path[108]; // as in sockaddr_un
	int socket;
	struct wl_event_source *source;
	struct wl_list connections; // connection.link
	struct wl_list transfers;   // transfer.link
};

/* A client of the seat protocol. */
struct connection {
	struct endpoint *endpoint;
	struct wl_list link;
	int socket;
	struct wl_event_source *source;
	struct wl_array line;   // received, not yet ended by a newline
	struct wl_array unsent; // waiting for the socket to take it
	bool skipping_line;
	bool greeted;
	bool watches;       // the test's pointer
	bool diverts;       // the person's input, to pass it on itself
	int frame;          // shared memory of its last capture, or -1
	int clipboard_pipe; // of its last read, or -1
	void *frame_memory; // that frame, where the server keeps it mapped
	size_t frame_size;
};

/* Its first three fields must be set. */
bool endpoint_listen(struct endpoint *endpoint, const char *path);
void endpoint_close(struct endpoint *endpoint);
void endpoint_flush(struct endpoint *endpoint);

/* These two take the reference to the message. */
void connection_send(struct connection *connection, json_t *message);
void endpoint_broadcast(struct endpoint *endpoint, json_t *message);

/* calloc for one object. A seat without memory can do nothing useful, so it aborts. */
void *allocate(size_t size);

int64_t monotonic_milliseconds(void);

#endif
