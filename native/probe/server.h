#ifndef HANDS_SERVER_H
#define HANDS_SERVER_H

#include "guard.h"
#include "table.h"
#include "toolkit.h"

#include <sys/types.h>

enum { MAX_CLIENTS = 8, MAX_LINE = 65536, MAX_WATCHES = 64 };

struct client {
	struct server *server;
	int socket;
	struct json received; // not yet answered
	struct json unsent;
	/* It has asked `settle`, and its later requests wait for that answer. */
	bool is_waiting;
	/* The words of its `watch` requests, each ended by a zero, and each request by another. */
	char *watches[MAX_WATCHES];
	/* By path: a hash of the facts that it has last been given, where a stamp does not cover them. */
	struct table given;
	struct stamps stamps;
};

/* One toolkit's socket. A process may have two toolkits, with their main loops on different threads. */
struct server {
	const struct toolkit *toolkit;
	pid_t pid; // 0 until it has started
	int listener;
	int poller; // an epoll instance, which is the one file that the main loop watches
	bool is_dispatching;
	/* Counts the times that the main loop has called the probe. The app runs only between two of them. */
	unsigned long turns;
	struct client *clients[MAX_CLIENTS];
	struct guard guard;
};

/* Does nothing if it has started already, or if the process lacks the toolkit. */
void server_start(const struct toolkit *toolkit);

void server_dispatch(struct server *server);

/* Answers the `settle` requests. `is_idle` is false if the main loop has stayed busy. */
void server_finish_waits(struct server *server, bool is_idle);

/* For a sign that the widget has changed. Without a widget, those that are in view may have. */
void server_note_change(struct server *server, void *widget, enum suspicion suspicion);

/* Ends the message that has been written to `unsent`, and sends as much as the socket takes. */
void client_send(struct client *client);

#endif
