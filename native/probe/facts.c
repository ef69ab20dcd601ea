/* Puts together what a toolkit tells of a node and the properties that a client watches. */
#include "facts.h"
#include "server.h"

#include <stdlib.h>
#include <string.h>

/* Returns whether it has written a property. */
static bool write_watched(const struct toolkit *toolkit, const struct node *node, const char *words,
                          struct json *json)
{
	const char *first_name = strchr(words, '\0') + 1;
	for (int index = 0; index < MAX_SUBJECTS; index++) {
		void *subject = node->subjects[index];
		if (!subject || !toolkit->is_a(subject, words)) {
			continue;
		}
		json_open(json, words, '{');
		for (const char *name = first_name; *name; name = strchr(name, '\0') + 1) {
			toolkit->read_property(subject, name, true, json, name);
		}
		json_close(json, '}');
		return *first_name;
	}
	return false;
}

/*
 * Returns whether the facts have to be compared to notice a change. Not those of a part: a table may have too
 * many cells to look at them all again and again.
 */
static bool write_facts(struct client *client, const char *path, struct json *json)
{
	const struct toolkit *toolkit = client->server->toolkit;
	struct node node = {0};
	if (strlen(path) >= PATH_SIZE || !toolkit->find(path, &node)) {
		json_string(json, NULL, NULL);
		return false;
	}
	bool has_properties = false;
	json_open(json, NULL, '{');
	json_open(json, "is", '{');
	for (int index = 0; index < MAX_WATCHES && client->watches[index]; index++) {
		has_properties |= write_watched(toolkit, &node, client->watches[index], json);
	}
	json_close(json, '}');
	bool is_tracked = !node.is_part && *path != '@' && toolkit->stamper->covers(&node) &&
	                  stamps_track(&client->stamps, toolkit->stamper, node.widget, path);
	if (node.is_part || is_tracked) {
		json_boolean(json, is_tracked ? "isTracked" : "isPart", true);
	}
	toolkit->describe(&node, json);
	json_close(json, '}');
	return !node.is_part && (!is_tracked || has_properties);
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
	// Last, since writing a widget's facts makes it tracked.
	stamps_sweep(&client->stamps, client->server->toolkit->stamper, json);
}
