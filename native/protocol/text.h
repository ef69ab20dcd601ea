#ifndef HANDS_TEXT_H
#define HANDS_TEXT_H

#include <jansson.h>
#include <stdint.h>

/* Decodes the UTF-8 character at *text and moves past it. An invalid byte gives U+FFFD. */
uint32_t text_next(const char **text);

/* A JSON string of text that an app chose, which may be NULL or not UTF-8. */
json_t *text_to_json(const char *text);

#endif
