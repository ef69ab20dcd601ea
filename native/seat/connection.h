#ifndef HANDS_CONNECTION_H
#define HANDS_CONNECTION_H

#include "server.h"

/* A client of the seat protocol. */
struct connection {
	struct server *server;
	struct wl_list link; // server.connections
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
};

bool connections_listen(struct server *server, const char *path);

/* These two take the reference to the message. */
void connection_send(struct connection *connection, json_t *message);
void connections_broadcast(struct server *server, json_t *message);

void connections_flush(struct server *server);

#endif
