#ifndef HANDS_TABLE_H
#define HANDS_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TABLE_BUCKETS = 4096 };

/* A hash table from paths to numbers. It is empty when it is all zeros. */
struct table {
	struct table_entry *buckets[TABLE_BUCKETS];
};

uint64_t table_hash(const char *text, size_t length);

/* 0 if the path is not there. */
uint64_t table_get(struct table *table, const char *path);

/* False if there is no memory for it. */
bool table_set(struct table *table, const char *path, uint64_t value);
void table_remove(struct table *table, const char *path);

/* Removes each entry for which `keeps` returns false. */
void table_filter(struct table *table, bool (*keeps)(const char *path, uint64_t value, void *data),
                  void *data);
void table_clear(struct table *table);

#endif
