/* The socket and its clients. Nothing here blocks, or raises a signal, since it runs in the app's main loop.
 */
#include "server.h"
#include "requests.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static bool is_private(const char *folder)
{
	struct stat status;
	return stat(folder, &status) == 0 && status.st_uid == geteuid() && (status.st_mode & 077) == 0;
}

static bool listen_at(struct server *server, const struct sockaddr_un *address)
{
	// The program that this process ran before may have left one.
	unlink(address->sun_path);
	server->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	server->poller = epoll_create1(EPOLL_CLOEXEC);
	// A connection that cannot be accepted, for want of files, is not reported again and again.
	struct epoll_event readable = {.events = EPOLLIN | EPOLLET};
	if (bind(server->listener, (const struct sockaddr *)address, sizeof *address) == 0 &&
	    chmod(address->sun_path, 0600) == 0 && listen(server->listener, MAX_CLIENTS) == 0 &&
	    epoll_ctl(server->poller, EPOLL_CTL_ADD, server->listener, &readable) == 0) {
		return true;
	}
	close(server->listener);
	close(server->poller);
	return false;
}

static void start(const struct toolkit *toolkit, const char *folder)
{
	struct server *server = toolkit->server;
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	size_t size = sizeof address.sun_path;
	if (server->pid || !is_private(folder) || !toolkit->load() ||
	    (size_t)snprintf(address.sun_path, size, "%s/%d-%s", folder, getpid(), toolkit->name) >= size ||
	    !listen_at(server, &address)) {
		return;
	}
	server->toolkit = toolkit;
	server->pid = getpid();
	toolkit->start(server->poller);
}

void server_start(const struct toolkit *toolkit)
{
	static atomic_flag is_starting = ATOMIC_FLAG_INIT;
	const char *folder = getenv("HANDS_PROBE");
	if (folder && !atomic_flag_test_and_set(&is_starting)) {
		start(toolkit, folder);
		atomic_flag_clear(&is_starting);
	}
}

static void close_client(struct client **slot)
{
	struct client *client = *slot;
	guard_forget_client(client);
	// A forked child may hold the socket too, and closing it would then leave it in the set.
	epoll_ctl(client->server->poller, EPOLL_CTL_DEL, client->socket, NULL);
	shutdown(client->socket, SHUT_RDWR);
	close(client->socket);
	for (int index = 0; index < MAX_WATCHES; index++) {
		free(client->watches[index]);
	}
	table_clear(&client->given);
	stamps_clear(&client->stamps);
	free(client->received.text);
	free(client->unsent.text);
	free(client);
	*slot = NULL;
}

static struct client **free_slot(struct server *server)
{
	for (int index = 0; index < MAX_CLIENTS; index++) {
		if (!server->clients[index]) {
			return &server->clients[index];
		}
	}
	return NULL;
}

static bool is_same_user(int socket)
{
	struct ucred peer;
	socklen_t size = sizeof peer;
	return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

static void add_client(struct server *server, int socket)
{
	struct client **slot = is_same_user(socket) ? free_slot(server) : NULL;
	struct client *client = slot ? calloc(1, sizeof *client) : NULL;
	struct epoll_event readable = {.events = EPOLLIN, .data.ptr = slot};
	if (!client || epoll_ctl(server->poller, EPOLL_CTL_ADD, socket, &readable) < 0) {
		free(client);
		close(socket);
		return;
	}
	client->server = server;
	client->socket = socket;
	*slot = client;
}

static void accept_clients(struct server *server)
{
	for (int socket; (socket = accept4(server->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)) >= 0;) {
		add_client(server, socket);
	}
}

static void consume(struct json *buffer, size_t length)
{
	buffer->length -= length;
	memmove(buffer->text, buffer->text + length, buffer->length);
}

static void flush(struct client *client)
{
	struct json *unsent = &client->unsent;
	// What is left of a message that did not fit into memory would be misread.
	if (unsent->length == 0 || unsent->is_out_of_memory) {
		return;
	}
	ssize_t sent = send(client->socket, unsent->text, unsent->length, MSG_NOSIGNAL);
	if (sent > 0) {
		consume(unsent, sent);
	}
}

/* A client is not read from until it has taken its answers, so one that never reads costs no memory. */
static void update_interest(struct client **slot)
{
	struct client *client = *slot;
	uint32_t events = client->unsent.length > 0 ? EPOLLOUT : client->is_waiting ? 0 : EPOLLIN;
	struct epoll_event interest = {.events = events, .data.ptr = slot};
	epoll_ctl(client->server->poller, EPOLL_CTL_MOD, client->socket, &interest);
}

void client_send(struct client *client)
{
	json_append(&client->unsent, "\n", 1);
	flush(client);
	for (int index = 0; client->unsent.length > 0 && index < MAX_CLIENTS; index++) {
		if (client->server->clients[index] == client) {
			update_interest(&client->server->clients[index]);
		}
	}
}

void server_note_change(struct server *server, void *widget, enum suspicion suspicion)
{
	for (int index = 0; index < MAX_CLIENTS; index++) {
		if (server->clients[index]) {
			stamps_note_change(&server->clients[index]->stamps, widget, suspicion);
		}
	}
}

/* False if the client has gone. */
static bool receive(struct client *client)
{
	char bytes[4096];
	ssize_t length = read(client->socket, bytes, sizeof bytes);
	if (length > 0) {
		json_append(&client->received, bytes, length);
	}
	return length > 0 || (length < 0 && (errno == EAGAIN || errno == EINTR));
}

static char *end_of_line(const struct json *received)
{
	return received->length > 0 ? memchr(received->text, '\n', received->length) : NULL;
}

static void answer_requests(struct client **slot)
{
	struct client *client = *slot;
	struct json *received = &client->received;
	do {
		// Each write wakes the client, so short answers go together.
		for (char *end;
		     !client->is_waiting && client->unsent.length < MAX_LINE && (end = end_of_line(received));) {
			*end = '\0';
			request_answer(client, received->text);
			consume(received, end + 1 - received->text);
		}
		flush(client);
	} while (!client->is_waiting && client->unsent.length == 0 && end_of_line(received));
	if ((received->length > MAX_LINE && !end_of_line(received)) || received->is_out_of_memory ||
	    client->unsent.is_out_of_memory) {
		close_client(slot);
	} else {
		update_interest(slot);
	}
}

static void serve(struct client **slot, uint32_t events)
{
	if (events & (EPOLLHUP | EPOLLERR) || (events & EPOLLIN && !receive(*slot))) {
		close_client(slot);
	} else {
		answer_requests(slot);
	}
}

/* A property's getter may run the main loop, and a forked child may run it in place of its parent. */
static bool begin_dispatch(struct server *server)
{
	if (server->is_dispatching || server->pid != getpid()) {
		return false;
	}
	server->is_dispatching = true;
	server->turns++;
	return true;
}

void server_dispatch(struct server *server)
{
	if (!begin_dispatch(server)) {
		return;
	}
	struct epoll_event events[MAX_CLIENTS + 1];
	int count = epoll_wait(server->poller, events, MAX_CLIENTS + 1, 0);
	for (int index = 0; index < count; index++) {
		if (events[index].data.ptr) {
			serve(events[index].data.ptr, events[index].events);
		} else {
			accept_clients(server);
		}
	}
	server->is_dispatching = false;
}

void server_finish_waits(struct server *server, bool is_idle)
{
	if (!begin_dispatch(server)) {
		if (server->pid == getpid()) {
			server->toolkit->wait_for_idle();
		}
		return;
	}
	for (int index = 0; index < MAX_CLIENTS; index++) {
		struct client *client = server->clients[index];
		if (client && client->is_waiting) {
			client->is_waiting = false;
			request_finish_settle(client, is_idle);
			answer_requests(&server->clients[index]);
		}
	}
	server->is_dispatching = false;
}
