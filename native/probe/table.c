#include "table.h"

#include <stdlib.h>
#include <string.h>

struct table_entry {
	struct table_entry *next;
	uint64_t value;
	char path[];
};

/* FNV-1a. */
uint64_t table_hash(const char *text, size_t length)
{
	uint64_t hash = 0xcbf29ce484222325;
	for (size_t index = 0; index < length; index++) {
		hash = (hash ^ (unsigned char)text[index]) * 0x100000001b3;
	}
	return hash;
}

/* The link that leads to the path's entry, or that would. */
static struct table_entry **link_to(struct table *table, const char *path)
{
	struct table_entry **link = &table->buckets[table_hash(path, strlen(path)) % TABLE_BUCKETS];
	while (*link && strcmp((*link)->path, path) != 0) {
		link = &(*link)->next;
	}
	return link;
}

static void unlink_entry(struct table_entry **link)
{
	struct table_entry *entry = *link;
	*link = entry->next;
	free(entry);
}

uint64_t table_get(struct table *table, const char *path)
{
	struct table_entry *entry = *link_to(table, path);
	return entry ? entry->value : 0;
}

bool table_set(struct table *table, const char *path, uint64_t value)
{
	struct table_entry **link = link_to(table, path);
	if (!*link && (*link = calloc(1, sizeof **link + strlen(path) + 1))) {
		strcpy((*link)->path, path);
	}
	if (*link) {
		(*link)->value = value;
	}
	return *link != NULL;
}

void table_remove(struct table *table, const char *path)
{
	struct table_entry **link = link_to(table, path);
	if (*link) {
		unlink_entry(link);
	}
}

void table_filter(struct table *table, bool (*keeps)(const char *path, uint64_t value, void *data),
                  void *data)
{
	for (int bucket = 0; bucket < TABLE_BUCKETS; bucket++) {
		for (struct table_entry **link = &table->buckets[bucket]; *link;) {
			if (keeps && keeps((*link)->path, (*link)->value, data)) {
				link = &(*link)->next;
			} else {
				unlink_entry(link);
			}
		}
	}
}

void table_clear(struct table *table)
{
	table_filter(table, NULL, NULL);
}
