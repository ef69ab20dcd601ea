/* The requests of docs/probe.md. Each is one line of words, and gets one JSON object as its answer. */
#include "requests.h"
#include "facts.h"
#include "server.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COORDINATE = 10000000 };

struct request {
	struct client *client;
	const struct toolkit *toolkit;
	struct json *answer;
	char *rest; // the words that have not been taken
};

static char *next_word(struct request *request)
{
	return strtok_r(request->rest, " ", &request->rest);
}

static const char *next_path(struct request *request)
{
	const char *path = next_word(request);
	return path && strlen(path) < PATH_SIZE ? path : NULL;
}

static bool next_integer(struct request *request, double *number)
{
	char *word = next_word(request);
	char *end = NULL;
	long value = word ? strtol(word, &end, 10) : 0;
	*number = value;
	return word && *end == '\0' && value >= -MAX_COORDINATE && value <= MAX_COORDINATE;
}

static bool next_is(struct request *request, const char *wanted)
{
	const char *word = next_word(request);
	return word && strcmp(word, wanted) == 0;
}

/* Each of these returns false, before it has written anything, if its words are wrong. */

static bool answer_hello(struct request *request)
{
	json_boolean(request->answer, "watchesInput", request->toolkit->watch_input());
	return true;
}

static bool answer_watch(struct request *request)
{
	char **slot = request->client->watches;
	while (*slot && slot < request->client->watches + MAX_WATCHES - 1) {
		slot++;
	}
	char *words = *slot ? NULL : calloc(strlen(request->rest) + 2, 1);
	if (!words) {
		return false;
	}
	char *end = words;
	for (const char *word; (word = next_word(request));) {
		end = stpcpy(end, word) + 1;
	}
	if (end == words) {
		free(words);
		return false;
	}
	*slot = words;
	return true;
}

static bool answer_facts(struct request *request)
{
	json_open(request->answer, "facts", '[');
	for (const char *path; (path = next_word(request));) {
		facts_write(request->client, path, request->answer);
	}
	json_close(request->answer, ']');
	return true;
}

static bool answer_named(struct request *request)
{
	const char *path = next_path(request);
	struct node window = {0};
	if (!path) {
		return false;
	}
	json_open(request->answer, "named", '[');
	if (request->toolkit->find(path, &window)) {
		request->toolkit->list_named(&window, request->answer);
	}
	json_close(request->answer, ']');
	return true;
}

static bool may_give_text(const struct toolkit *toolkit, const struct node *node, const char *texts)
{
	if (texts && strcmp(texts, "unless-password") == 0) {
		return !toolkit->holds_password || !toolkit->holds_password(node->widget);
	}
	return texts && strcmp(texts, "always") == 0;
}

static bool answer_property(struct request *request)
{
	static const char *const RESULTS[] = {"read", "missing", "opaque", "withheld"};
	const char *path = next_path(request);
	const char *name = next_word(request);
	const char *texts = next_word(request);
	struct node node = {0};
	if (!path || !name) {
		return false;
	}
	bool is_found = request->toolkit->find(path, &node);
	bool allows_text = is_found && may_give_text(request->toolkit, &node, texts);
	enum property_result result = PROPERTY_MISSING;
	for (int index = 0; is_found && index < MAX_SUBJECTS && result == PROPERTY_MISSING; index++) {
		if (node.subjects[index]) {
			result = request->toolkit->read_property(node.subjects[index], name, allows_text, request->answer,
			                                         "value");
		}
	}
	json_string(request->answer, "result", is_found ? RESULTS[result] : "gone");
	return true;
}

static bool answer_pointer(struct request *request, bool arms)
{
	const char *path = next_path(request);
	struct input press = {.kind = BUTTON_PRESS};
	if (!path || !next_integer(request, &press.point.x) || !next_integer(request, &press.point.y)) {
		return false;
	}
	guard_plan(request->client, path, &press, next_is(request, "passive"), arms);
	return true;
}

static bool answer_hit(struct request *request)
{
	return answer_pointer(request, false);
}

static bool answer_guard_press(struct request *request)
{
	return answer_pointer(request, true);
}

static bool answer_guard_key(struct request *request)
{
	const char *path = next_path(request);
	if (path) {
		guard_plan(request->client, path, &(struct input){.kind = KEY_PRESS}, false, true);
	}
	return path != NULL;
}

static bool answer_disarm(struct request *request)
{
	guard_forget_client(request->client);
	return true;
}

static const struct {
	const char *name;
	bool (*answer)(struct request *request);
} METHODS[] = {
    {"hello", answer_hello},
    {"watch", answer_watch},
    {"facts", answer_facts},
    {"named", answer_named},
    {"property", answer_property},
    {"hit", answer_hit},
    {"guard-press", answer_guard_press},
    {"guard-key", answer_guard_key},
    {"disarm", answer_disarm},
};

static const char *try_methods(struct request *request, const char *name)
{
	for (size_t index = 0; name && index < sizeof METHODS / sizeof *METHODS; index++) {
		if (strcmp(name, METHODS[index].name) == 0) {
			return METHODS[index].answer(request) ? NULL : "bad_request";
		}
	}
	return "unknown_request";
}

void request_answer(struct client *client, char *line)
{
	struct request request = {client, client->server->toolkit, &client->unsent, line};
	const char *name = next_word(&request);
	if (name && strcmp(name, "settle") == 0) {
		if (next_is(&request, "all")) {
			client->stamps.is_complete = false;
		}
		client->is_waiting = true;
		request.toolkit->wait_for_idle();
		return;
	}
	json_open(request.answer, NULL, '{');
	const char *error = try_methods(&request, name);
	if (error) {
		json_string(request.answer, "error", error);
	}
	json_close(request.answer, '}');
	json_append(&client->unsent, "\n", 1);
}

void request_finish_settle(struct client *client, bool is_idle)
{
	json_open(&client->unsent, NULL, '{');
	json_boolean(&client->unsent, "isIdle", is_idle);
	json_open(&client->unsent, "changed", '[');
	facts_list_changed(client, &client->unsent);
	json_close(&client->unsent, ']');
	json_close(&client->unsent, '}');
	json_append(&client->unsent, "\n", 1);
}
