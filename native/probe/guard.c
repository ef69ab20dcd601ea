#include "guard.h"
#include "server.h"

#include <stdio.h>

/* Writes the verdict, and returns it. */
static struct hit judge(const struct toolkit *toolkit, const char *path, const struct input *input,
                        bool is_passive, struct json *json)
{
	static const char *const RESULTS[] = {"reaches", "covered",  "covered",   "blocked",
	                                      "outside", "disabled", "unfocused", "gone"};
	struct node node = {0};
	struct hit hit = {.result = GONE};
	if (toolkit->find(path, &node)) {
		hit = input->kind == BUTTON_PRESS     ? toolkit->judge_press(&node, input)
		      : input->kind == BUTTON_RELEASE ? toolkit->judge_release(&node, input)
		                                      : toolkit->judge_key(&node, input);
	}
	// A caption is there to be clicked through. A widget that has reacted to the press by going has had it.
	if ((hit.result == PASSES_THROUGH && is_passive) ||
	    (hit.result == GONE && input->kind == BUTTON_RELEASE)) {
		hit = (struct hit){.result = REACHES};
	}
	if (input->was_swallowed && hit.result == REACHES && !hit.needs_no_press) {
		hit = (struct hit){.result = COVERED};
	}
	json_string(json, "result", RESULTS[hit.result]);
	if (hit.result != REACHES && hit.obstacle) {
		json_open(json, "obstacle", '{');
		toolkit->describe_obstacle(&node, hit.obstacle, json);
		json_close(json, '}');
	}
	return hit;
}

void guard_plan(struct client *client, const char *path, const struct input *input, bool is_passive,
                bool arms)
{
	const struct toolkit *toolkit = client->server->toolkit;
	struct guard *guard = &client->server->guard;
	if (judge(toolkit, path, input, is_passive, &client->unsent).result != REACHES || !arms) {
		return;
	}
	bool is_armed = toolkit->watch_input();
	json_boolean(&client->unsent, "isArmed", is_armed);
	if (is_armed) {
		guard->state = input->kind == KEY_PRESS ? EXPECTS_KEY : EXPECTS_PRESS;
		guard->client = client;
		guard->is_passive = is_passive;
		snprintf(guard->path, sizeof guard->path, "%s", path);
	}
}

bool guard_is_active(const struct server *server)
{
	return (server->guard.state != DISARMED || server->guard.dropped_buttons) && !server->is_dispatching;
}

/* The client is told before the app gets the event, which may block the main loop or end the process. */
static struct hit report(struct server *server, const char *event, const struct input *input)
{
	struct guard *guard = &server->guard;
	struct json *json = &guard->client->unsent;
	server->is_dispatching = true;
	json_open(json, NULL, '{');
	json_string(json, "event", event);
	struct hit hit = judge(server->toolkit, guard->path, input, guard->is_passive, json);
	if (hit.result == REACHES && hit.needs_release) {
		json_boolean(json, "needsRelease", true);
	}
	json_close(json, '}');
	client_send(guard->client);
	server->is_dispatching = false;
	return hit;
}

static bool drops_press(struct server *server, const struct input *press)
{
	struct guard *guard = &server->guard;
	if (guard->state == EXPECTS_PRESS) {
		struct hit hit = report(server, "press", press);
		guard->state = hit.result != REACHES ? DROPS_BUTTONS : hit.needs_release ? EXPECTS_RELEASE : DISARMED;
	}
	if (guard->state == DROPS_BUTTONS) {
		guard->dropped_buttons |= 1u << press->button;
	} else {
		guard->dropped_buttons &= ~(1u << press->button);
	}
	return guard->state == DROPS_BUTTONS;
}

static bool drops_release(struct server *server, const struct input *release)
{
	struct guard *guard = &server->guard;
	if (guard->state == EXPECTS_PRESS && !(guard->dropped_buttons & 1u << release->button)) {
		struct input press = *release;
		press.kind = BUTTON_PRESS;
		press.was_swallowed = true;
		drops_press(server, &press);
	}
	bool was_dropped = guard->dropped_buttons & 1u << release->button;
	guard->dropped_buttons &= ~(1u << release->button);
	if (!was_dropped && guard->state == EXPECTS_RELEASE) {
		report(server, "release", release);
		guard->state = DISARMED;
	}
	return was_dropped;
}

static bool may_pass_for_now(struct server *server, const struct input *key)
{
	struct node node = {0};
	return key->is_tentative && server->toolkit->find(server->guard.path, &node) &&
	       server->toolkit->judge_key(&node, key).result == REACHES;
}

void guard_note_shortcut(struct server *server)
{
	struct guard *guard = &server->guard;
	if (guard->state == EXPECTS_KEY) {
		guard->state = DISARMED;
		json_open(&guard->client->unsent, NULL, '{');
		json_string(&guard->client->unsent, "event", "key");
		json_string(&guard->client->unsent, "result", "reaches");
		json_close(&guard->client->unsent, '}');
		client_send(guard->client);
	}
}

bool guard_drops(struct server *server, const struct input *input)
{
	struct guard *guard = &server->guard;
	if (input->kind == BUTTON_PRESS) {
		return drops_press(server, input);
	}
	if (input->kind == BUTTON_RELEASE) {
		return drops_release(server, input);
	}
	if (input->kind == KEY_PRESS && guard->state == EXPECTS_KEY && !may_pass_for_now(server, input)) {
		guard->state = report(server, "key", input).result == REACHES ? DISARMED : DROPS_KEYS;
	}
	return guard->state == DROPS_KEYS;
}

void guard_forget_client(struct client *client)
{
	struct guard *guard = &client->server->guard;
	if (guard->client == client) {
		guard->state = DISARMED;
		guard->client = NULL;
	}
}
