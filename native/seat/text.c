#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "server.h"

enum { REPLACEMENT = 0xfffd, LAST_CODE_POINT = 0x10ffff };

uint32_t text_next(const char **text)
{
	wchar_t character;
	size_t length = mbrtowc(&character, *text, MB_CUR_MAX, &(mbstate_t){0});
	bool valid = length <= MB_CUR_MAX && character <= LAST_CODE_POINT;
	*text += valid ? length : 1;
	return valid ? character : REPLACEMENT;
}

json_t *text_to_json(const char *text)
{
	text = text ? text : "";
	/* U+FFFD takes three bytes for each one that it replaces. */
	char *valid = allocate(strlen(text) * 3 + MB_CUR_MAX);
	size_t length = 0;
	while (*text) {
		length += wcrtomb(valid + length, text_next(&text), NULL);
	}
	json_t *string = json_stringn(valid, length);
	free(valid);
	return string;
}
