/* Who has the seat: its clients, or a person. */
#include "control.h"

#include "clipboard.h"
#include "input.h"
#include "pointer.h"

void control_give(struct server *server, bool to_person)
{
	if (server->has_person == to_person) {
		return;
	}
	server->has_person = to_person;
	input_interrupt(server);
	pointer_leave(server);
	if (to_person) {
		server->takeover_serial = wl_display_next_serial(server->display);
	} else {
		clipboard_forget_person(server);
	}
	endpoint_broadcast(&server->endpoint, json_pack("{ss sb}", "event", "control", "person", to_person));
}

void control_announce_pointer(struct server *server, json_t *point)
{
	struct connection *connection;
	wl_list_for_each (connection, &server->endpoint.connections, link) {
		if (connection->watches) {
			connection_send(connection, json_pack("{ss sO?}", "event", "pointer", "at", point));
		}
	}
	json_decref(point);
}

void control_handle(struct request *request)
{
	int person;
	if (request_unpack(request, request->params, "{sb}", "person", &person)) {
		control_give(request->server, person);
		request_reply(request, NULL);
	}
}

void control_handle_watch(struct request *request)
{
	int pointer = false, diverts = false;
	if (request_unpack(request, request->params, "{s?b s?b}", "pointer", &pointer, "divert", &diverts)) {
		request->connection->watches = pointer;
		request->connection->diverts = diverts;
		request_reply(request, NULL);
	}
}
