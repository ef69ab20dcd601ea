#include "text.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "connection.h"

enum { REPLACEMENT = 0xfffd, LAST_CODE_POINT = 0x10ffff };

/* Gives the locale to go back to. The process's own is not ours to set, in a plugin. */
static locale_t use_utf8(void)
{
	static locale_t utf8;
	utf8 = utf8 ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
	return uselocale(utf8);
}

uint32_t text_next(const char **text)
{
	locale_t before = use_utf8();
	wchar_t character;
	size_t length = mbrtowc(&character, *text, MB_CUR_MAX, &(mbstate_t){0});
	bool valid = length <= MB_CUR_MAX && character <= LAST_CODE_POINT;
	*text += valid ? length : 1;
	uselocale(before);
	return valid ? character : REPLACEMENT;
}

json_t *text_to_json(const char *text)
{
	locale_t before = use_utf8();
	text = text ? text : "";
	/* U+FFFD takes three bytes for each one that it replaces. */
	char *valid = allocate(strlen(text) * 3 + MB_CUR_MAX);
	size_t length = 0;
	while (*text) {
		length += wcrtomb(valid + length, text_next(&text), NULL);
	}
	json_t *string = json_stringn(valid, length);
	free(valid);
	uselocale(before);
	return string;
}
