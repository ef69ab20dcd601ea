#ifndef HANDS_JSON_H
#define HANDS_JSON_H

#include "geometry.h"

#include <stdbool.h>
#include <stddef.h>

/*
 * Text that is being written as JSON. The probe links to no library for that, since an app may bring another
 * version of the same one. A `key` is NULL for an element of an array, and for a whole message.
 */
struct json {
	char *text;
	size_t length, capacity;
	bool is_out_of_memory;
};

void json_append(struct json *json, const char *text, size_t length);

/* `bracket` is '{' or '[', and then '}' or ']'. */
void json_open(struct json *json, const char *key, char bracket);
void json_close(struct json *json, char bracket);

/* A NULL text is written as null. */
void json_string(struct json *json, const char *key, const char *text);
void json_integer(struct json *json, const char *key, long long number);
void json_boolean(struct json *json, const char *key, bool value);

/* As [x, y, width, height], with each edge rounded by itself. */
void json_box(struct json *json, const char *key, struct box box);

#endif
