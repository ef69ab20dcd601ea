#include "json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void json_append(struct json *json, const char *text, size_t length)
{
	if (length == 0) {
		return;
	}
	if (json->length + length > json->capacity) {
		size_t capacity = 2 * (json->length + length);
		char *larger = realloc(json->text, capacity);
		if (!larger) {
			json->is_out_of_memory = true;
			return;
		}
		json->text = larger;
		json->capacity = capacity;
	}
	memcpy(json->text + json->length, text, length);
	json->length += length;
}

static void append(struct json *json, const char *text)
{
	json_append(json, text, strlen(text));
}

static void quote(struct json *json, const char *text)
{
	append(json, "\"");
	for (const char *at = text; *at; at++) {
		char escape[8];
		if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\') {
			snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*at);
			append(json, escape);
		} else {
			json_append(json, at, 1);
		}
	}
	append(json, "\"");
}

static void begin_value(struct json *json, const char *key)
{
	if (json->length > 0 && !strchr("{[\n", json->text[json->length - 1])) {
		append(json, ",");
	}
	if (key) {
		quote(json, key);
		append(json, ":");
	}
}

void json_open(struct json *json, const char *key, char bracket)
{
	begin_value(json, key);
	json_append(json, &bracket, 1);
}

void json_close(struct json *json, char bracket)
{
	json_append(json, &bracket, 1);
}

void json_string(struct json *json, const char *key, const char *text)
{
	begin_value(json, key);
	if (text) {
		quote(json, text);
	} else {
		append(json, "null");
	}
}

void json_integer(struct json *json, const char *key, long long number)
{
	char digits[24];
	snprintf(digits, sizeof digits, "%lld", number);
	begin_value(json, key);
	append(json, digits);
}

void json_boolean(struct json *json, const char *key, bool value)
{
	begin_value(json, key);
	append(json, value ? "true" : "false");
}

/* A transform can give any number, also one that no integer holds. */
static long long nearest(double number)
{
	return number > -1e9 && number < 1e9 ? (long long)(number + 1e9 + 0.5) - 1000000000 : 0;
}

void json_box(struct json *json, const char *key, struct box box)
{
	json_open(json, key, '[');
	json_integer(json, NULL, nearest(box.x));
	json_integer(json, NULL, nearest(box.y));
	json_integer(json, NULL, nearest(box.x + box.width) - nearest(box.x));
	json_integer(json, NULL, nearest(box.y + box.height) - nearest(box.y));
	json_close(json, ']');
}
