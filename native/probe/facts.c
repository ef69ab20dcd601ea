/* Puts together what a toolkit tells of a node and the properties that a client watches. */
#include "facts.h"
#include "server.h"

#include <stdlib.h>
#include <string.h>

static void write_watched(const struct toolkit *toolkit, const struct node *node, const char *words,
                          struct json *json)
{
	for (int index = 0; index < MAX_SUBJECTS; index++) {
		void *subject = node->subjects[index];
		if (!subject || !toolkit->is_a(subject, words)) {
			continue;
		}
		json_open(json, words, '{');
		for (const char *name = strchr(words, '\0') + 1; *name; name = strchr(name, '\0') + 1) {
			toolkit->read_property(subject, name, true, json, name);
		}
		json_close(json, '}');
		return;
	}
}

/* Returns whether it is a widget. A table may have too many cells to look at them all again and again. */
static bool write_facts(struct client *client, const char *path, struct json *json)
{
	const struct toolkit *toolkit = client->server->toolkit;
	struct node node = {0};
	if (strlen(path) >= PATH_SIZE || !toolkit->find(path, &node)) {
		json_string(json, NULL, NULL);
		return false;
	}
	json_open(json, NULL, '{');
	json_open(json, "is", '{');
	for (int index = 0; index < MAX_WATCHES && client->watches[index]; index++) {
		write_watched(toolkit, &node, client->watches[index], json);
	}
	json_close(json, '}');
	if (node.is_part) {
		json_boolean(json, "isPart", true);
	}
	toolkit->describe(&node, json);
	json_close(json, '}');
	return !node.is_part;
}

void facts_write(struct client *client, const char *path, struct json *json)
{
	size_t start = json->length;
	if (write_facts(client, path, json) && !json->is_out_of_memory) {
		start += json->text[start] == ',';
		table_set(&client->given, path, table_hash(json->text + start, json->length - start));
	}
}

struct comparison {
	struct client *client;
	struct json *changed;
	struct json facts;
};

static bool is_unchanged(const char *path, uint64_t hash, void *data)
{
	struct comparison *comparison = data;
	struct json *facts = &comparison->facts;
	facts->length = 0;
	write_facts(comparison->client, path, facts);
	if (table_hash(facts->text, facts->length) == hash) {
		return true;
	}
	json_string(comparison->changed, NULL, path);
	return false;
}

void facts_list_changed(struct client *client, struct json *json)
{
	struct comparison comparison = {client, json, {0}};
	table_filter(&client->given, is_unchanged, &comparison);
	free(comparison.facts.text);
}
