/* The selections that apps set, and the one that a client of the seat protocol sets. */
#include "clipboard.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_primary_selection.h>
#include <wlr/types/wlr_primary_selection_v1.h>

#include "text.h"

enum { CHUNK = 64 * 1024, MAX_TYPES = 16 };

struct file_source {
	struct wlr_data_source base;
	struct wl_event_loop *loop;
	json_t *files; // the descriptor for each type
	json_int_t reads;
};

/* One read of a file_source by an app. It outlives the source. */
struct transfer {
	struct wl_event_source *source;
	int file;
	off_t offset;
};

static int handle_writable(int pipe, uint32_t mask, void *data)
{
	struct transfer *transfer = data;
	ssize_t sent = sendfile(pipe, transfer->file, &transfer->offset, CHUNK);
	if (sent == 0 || (sent < 0 && errno != EAGAIN)) {
		wl_event_source_remove(transfer->source);
		close(transfer->file);
		close(pipe);
		free(transfer);
	}
	return 0;
}

static void send_file(struct wlr_data_source *base, const char *type, int pipe)
{
	struct file_source *source = (struct file_source *)base;
	struct transfer *transfer = allocate(sizeof(*transfer));
	json_t *file = json_object_get(source->files, type);
	source->reads++;
	transfer->file = file ? fcntl(json_integer_value(file), F_DUPFD_CLOEXEC, 0) : -1;
	fcntl(pipe, F_SETFL, O_NONBLOCK);
	transfer->source = wl_event_loop_add_fd(source->loop, pipe, WL_EVENT_WRITABLE, handle_writable, transfer);
	if (!transfer->source) {
		close(transfer->file);
		close(pipe);
		free(transfer);
	}
}

static void destroy_source(struct wlr_data_source *base)
{
	struct file_source *source = (struct file_source *)base;
	const char *type;
	json_t *file;
	json_object_foreach(source->files, type, file)
	{
		close(json_integer_value(file));
	}
	json_decref(source->files);
	free(source);
}

static const struct wlr_data_source_impl FILE_SOURCE = {.send = send_file, .destroy = destroy_source};

/* -1 for anything else, such as a pipe that would block the seat. */
static int open_regular_file(const char *path)
{
	struct stat status;
	return path && stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC)
	                                                                   : -1;
}

void clipboard_handle_write(struct request *request)
{
	struct server *server = request->server;
	json_t *paths = json_object_get(request->params, "files"), *path;
	if (json_object_size(paths) == 0 || json_object_size(paths) > MAX_TYPES) {
		request_fail(request, "bad_request", "files must map from 1 to %d types to paths", MAX_TYPES);
		return;
	}
	bool is_persons = json_is_true(json_object_get(request->params, "person"));
	if (is_persons != server->has_person) {
		request_fail(request, "taken_over",
		             is_persons ? "no person has the seat" : "a person has taken over the seat");
		return;
	}
	struct file_source *source = allocate(sizeof(*source));
	wlr_data_source_init(&source->base, &FILE_SOURCE);
	source->loop = server->loop;
	source->files = json_object();
	const char *type;
	json_object_foreach(paths, type, path)
	{
		int file = open_regular_file(json_string_value(path));
		if (file < 0) {
			wlr_data_source_destroy(&source->base);
			request_fail(request, "bad_request", "the path for %s is not a regular file that can be read",
			             type);
			return;
		}
		json_object_set_new(source->files, type, json_integer(file));
		*(char **)wl_array_add(&source->base.mime_types, sizeof(char *)) = strdup(type);
	}
	if (is_persons && json_is_true(json_object_get(request->params, "afterPerson"))) {
		wlr_data_source_destroy(server->clipboard_after_person);
		server->clipboard_after_person = &source->base;
	} else {
		server->has_persons_clipboard = is_persons;
		wlr_seat_set_selection(server->seat, &source->base, wl_display_next_serial(server->display));
	}
	request_reply(request, NULL);
}

void clipboard_forget_person(struct server *server)
{
	if (server->has_persons_clipboard) {
		wlr_seat_set_selection(server->seat, server->clipboard_after_person,
		                       wl_display_next_serial(server->display));
	} else {
		wlr_data_source_destroy(server->clipboard_after_person);
	}
	server->has_persons_clipboard = false;
	server->clipboard_after_person = NULL;
}

void clipboard_handle_types(struct request *request)
{
	struct wlr_data_source *source = request->server->seat->selection_source;
	json_t *types = json_array();
	char **type;
	if (source) {
		wl_array_for_each (type, &source->mime_types) {
			json_array_append_new(types, text_to_json(*type));
		}
	}
	json_int_t reads = source && source->impl == &FILE_SOURCE ? ((struct file_source *)source)->reads : 0;
	request_reply(request, json_pack("{so sI}", "types", types, "reads", reads));
}

static bool offers(struct wlr_data_source *source, const char *wanted)
{
	char **type;
	wl_array_for_each (type, &source->mime_types) {
		if (strcmp(*type, wanted) == 0) {
			return true;
		}
	}
	return false;
}

void clipboard_handle_read(struct request *request)
{
	struct wlr_data_source *source = request->server->seat->selection_source;
	struct connection *connection = request->connection;
	const char *type;
	int ends[2];
	if (!request_unpack(request, request->params, "{ss}", "type", &type)) {
		return;
	}
	if (!source || !offers(source, type)) {
		request_fail(request, "no_data", "the clipboard has nothing of that type");
		return;
	}
	if (pipe2(ends, O_CLOEXEC) < 0) {
		request_fail(request, "failed", "cannot make a pipe: %s", strerror(errno));
		return;
	}
	if (connection->clipboard_pipe >= 0) {
		close(connection->clipboard_pipe);
	}
	connection->clipboard_pipe = ends[0];
	wlr_data_source_send(source, type, ends[1]);
	request_reply(request, json_pack("{so}", "path", json_sprintf("/proc/%d/fd/%d", getpid(), ends[0])));
}

static void handle_request_set_selection(struct wl_listener *listener, void *data)
{
	struct server *server = wl_container_of(listener, server, request_set_selection);
	struct wlr_seat_request_set_selection_event *event = data;
	wlr_seat_set_selection(server->seat, event->source, event->serial);
	/* An app may only now answer the test's last key. */
	if (server->has_person && (int32_t)(event->serial - server->takeover_serial) > 0) {
		server->has_persons_clipboard = true;
		connections_broadcast(server, json_pack("{ss}", "event", "copied"));
	}
}

static void handle_request_set_primary_selection(struct wl_listener *listener, void *data)
{
	struct server *server = wl_container_of(listener, server, request_set_primary_selection);
	struct wlr_seat_request_set_primary_selection_event *event = data;
	wlr_seat_set_primary_selection(server->seat, event->source, event->serial);
}

void clipboard_init(struct server *server)
{
	wlr_data_device_manager_create(server->display);
	wlr_primary_selection_v1_device_manager_create(server->display);
	listen_to(&server->seat->events.request_set_selection, &server->request_set_selection,
	          handle_request_set_selection);
	listen_to(&server->seat->events.request_set_primary_selection, &server->request_set_primary_selection,
	          handle_request_set_primary_selection);
}
