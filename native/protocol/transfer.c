#include "transfer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 64 * 1024, MAX_TYPES = 128 };

/* An app is disconnected if it is sent a message of more than 4096 bytes. */
enum { MAX_TYPE_BYTES = 1000 };

struct transfer {
	struct wl_list link; // endpoint.transfers
	struct wl_event_source *source;
	int file, pipe;
	off_t offset;
};

static void destroy(struct transfer *transfer)
{
	wl_list_remove(&transfer->link);
	if (transfer->source) {
		wl_event_source_remove(transfer->source);
	}
	if (transfer->file >= 0) {
		close(transfer->file);
	}
	close(transfer->pipe);
	free(transfer);
}

static int handle_writable(int pipe, uint32_t mask, void *data)
{
	struct transfer *transfer = data;
	ssize_t sent = sendfile(pipe, transfer->file, &transfer->offset, CHUNK);
	if (sent == 0 || (sent < 0 && errno != EAGAIN)) {
		destroy(transfer);
	}
	return 0;
}

void transfer_send(struct endpoint *endpoint, json_t *files, const char *type, int pipe)
{
	struct transfer *transfer = allocate(sizeof(*transfer));
	json_t *file = json_object_get(files, type);
	wl_list_insert(&endpoint->transfers, &transfer->link);
	transfer->pipe = pipe;
	transfer->file = file ? fcntl(json_integer_value(file), F_DUPFD_CLOEXEC, 0) : -1;
	fcntl(pipe, F_SETFL, O_NONBLOCK);
	transfer->source =
	    wl_event_loop_add_fd(endpoint->loop, pipe, WL_EVENT_WRITABLE, handle_writable, transfer);
	if (!transfer->source) {
		destroy(transfer);
	}
}

void transfers_cancel(struct endpoint *endpoint)
{
	struct transfer *transfer, *next;
	wl_list_for_each_safe (transfer, next, &endpoint->transfers, link) {
		destroy(transfer);
	}
}

/* -1 for anything else, such as a pipe that would block the seat. */
static int open_regular_file(const char *path)
{
	struct stat status;
	return path && stat(path, &status) == 0 && S_ISREG(status.st_mode)
	           ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
	           : -1;
}

json_t *transfer_open_files(struct request *request)
{
	json_t *paths = json_object_get(request->params, "files"), *path;
	if (!json_is_object(paths) || json_object_size(paths) > MAX_TYPES) {
		request_fail(request, "bad_request", "files must map up to %d types to paths", MAX_TYPES);
		return NULL;
	}
	json_t *files = json_object();
	const char *type;
	json_object_foreach (paths, type, path) {
		int file = strlen(type) > MAX_TYPE_BYTES ? -1 : open_regular_file(json_string_value(path));
		if (file < 0) {
			transfer_close_files(files);
			request_fail(request, "bad_request",
			             "each type, of up to %d bytes, needs a regular file that can be read, but not so %s",
			             MAX_TYPE_BYTES, type);
			return NULL;
		}
		json_object_set_new(files, type, json_integer(file));
	}
	return files;
}

void transfer_close_files(json_t *files)
{
	const char *type;
	json_t *file;
	json_object_foreach (files, type, file) {
		close(json_integer_value(file));
	}
	json_decref(files);
}

int transfer_reply_with_pipe(struct request *request)
{
	struct connection *connection = request->connection;
	char path[PATH_MAX];
	snprintf(path, sizeof(path), "%s-pipe-%d", connection->endpoint->path, connection->socket);
	unlink(path);
	if (connection->clipboard_pipe >= 0) {
		close(connection->clipboard_pipe);
	}
	/* Held open, so that what is written waits for the client. */
	connection->clipboard_pipe = mkfifo(path, 0600) < 0 ? -1 : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	int pipe = connection->clipboard_pipe < 0 ? -1 : open(path, O_WRONLY | O_CLOEXEC);
	if (pipe < 0) {
		request_fail(request, "failed", "cannot make a pipe: %s", strerror(errno));
	} else {
		request_reply(request, json_pack("{ss}", "path", path));
	}
	return pipe;
}
