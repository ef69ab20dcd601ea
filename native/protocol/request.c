#include "request.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "text.h"

void request_reply(struct request *request, json_t *result)
{
	/* Events first, so that a client knows the state in which its request ended. */
	request->connection->endpoint->service->settle(request->server);
	connection_send(request->connection,
	                json_pack("{sO so}", "id", request->id, "result", result ? result : json_object()));
}

bool request_fail(struct request *request, const char *code, const char *format, ...)
{
	char message[256];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	connection_send(request->connection, json_pack("{sO? s{ss so}}", "id", request->id, "error", "code", code,
	                                               "message", text_to_json(message)));
	return false;
}

bool request_unpack(struct request *request, json_t *value, const char *format, ...)
{
	json_error_t error;
	va_list arguments;
	va_start(arguments, format);
	int status = json_vunpack_ex(value, &error, 0, format, arguments);
	va_end(arguments);
	return status == 0 || request_fail(request, "bad_request", "%s", error.text);
}

json_t *id_to_json(json_int_t id)
{
	return id ? json_integer(id) : json_null();
}

static bool find_window(struct request *request, bool required)
{
	json_int_t id;
	if (!required && !json_object_get(request->params, "window")) {
		return true;
	}
	return request_unpack(request, request->params, "{sI}", "window", &id) &&
	       ((request->window = request->connection->endpoint->service->find_window(request->server, id)) ||
	        request_fail(request, "no_window", "there is no window %" JSON_INTEGER_FORMAT, id));
}

static bool speaks_our_version(struct request *request)
{
	json_int_t version;
	return request_unpack(request, request->params, "{sI}", "version", &version) &&
	       (version == PROTOCOL_VERSION ||
	        request_fail(request, "unsupported_version", "this seat speaks version %d", PROTOCOL_VERSION));
}

static void dispatch(struct request *request, const char *name)
{
	const struct service *service = request->connection->endpoint->service;
	const struct method *method = service->methods;
	while (method->name && strcmp(method->name, name) != 0) {
		method++;
	}
	if (!method->name) {
		request_fail(request, "unknown_method", "there is no method \"%s\"", name);
	} else if (strcmp(name, "hello") == 0) {
		if (speaks_our_version(request)) {
			method->handle(request);
			request->connection->greeted = true;
		}
	} else if (!request->connection->greeted) {
		request_fail(request, "no_hello", "the first request must be hello");
	} else if (!method->handle) {
		request_fail(request, "unsupported", "this seat has no method \"%s\"", name);
	} else if (method->traits & ACTS && service->why_taken_over(request->server)) {
		request_fail(request, "taken_over", "%s", service->why_taken_over(request->server));
	} else if (find_window(request, method->traits & NEEDS_WINDOW)) {
		method->handle(request);
	}
}

void request_handle(struct connection *connection, const char *line, size_t size)
{
	struct request request = {.server = connection->endpoint->server, .connection = connection};
	connection->endpoint->service->settle(request.server);
	json_error_t error;
	json_t *message = json_loadb(line, size, 0, &error);
	if (!message) {
		request_fail(&request, "bad_json", "%s", error.text);
		return;
	}
	json_t *id = json_object_get(message, "id");
	request.id = json_is_integer(id) ? id : NULL;
	json_t *no_params = request.params = json_object();
	json_int_t number;
	const char *method;
	if (request_unpack(&request, message, "{sI ss s?o}", "id", &number, "method", &method, "params",
	                   &request.params) &&
	    request_unpack(&request, request.params, "{}")) {
		dispatch(&request, method);
	}
	json_decref(no_params);
	json_decref(message);
}
