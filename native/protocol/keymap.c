#include "keymap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* xkb key codes. Further on lie media keys, which give such symbols as the euro sign but not every app reads.
 */
enum { FIRST_KEY = 9, LAST_ORDINARY_KEY = 135, LAST_KEY = 255, KEY_LESS_GREATER = 94 };
enum { UNICODE_KEYSYM = 0x01000000, FIRST_FUNCTION_KEYSYM = 0xfe00, LAST_FUNCTION_KEYSYM = 0xffff };

static struct xkb_keymap *compile(const char *text)
{
	struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES);
	struct xkb_keymap *keymap = context ? xkb_keymap_new_from_string(context, text, XKB_KEYMAP_FORMAT_TEXT_V1,
	                                                                 XKB_KEYMAP_COMPILE_NO_FLAGS)
	                                    : NULL;
	xkb_context_unref(context);
	return keymap;
}

struct xkb_keymap *keymap_create_base(const char *layout)
{
	char text[512];
	snprintf(text, sizeof(text),
	         "xkb_keymap { xkb_keycodes { include \"evdev+aliases(qwerty)\" };"
	         "xkb_types { include \"complete\" }; xkb_compat { include \"complete\" };"
	         "xkb_symbols { include \"pc+%.64s+inet(evdev)\" }; };",
	         layout);
	return compile(text);
}

/* xkbcommon writes the symbols last, so the statements go before the last closing brace but one. */
static struct xkb_keymap *compile_with(struct xkb_keymap *base, const char *statements)
{
	char *text = xkb_keymap_get_as_string(base, XKB_KEYMAP_FORMAT_TEXT_V1), *changed;
	char *end = text ? memrchr(text, '}', strrchr(text, '}') - text) : NULL;
	struct xkb_keymap *keymap = NULL;
	if (end && asprintf(&changed, "%.*s%s%s", (int)(end - text), text, statements, end) >= 0) {
		keymap = compile(changed);
		free(changed);
	}
	free(text);
	return keymap;
}

xkb_keysym_t keymap_symbol_at(struct xkb_keymap *keymap, xkb_keycode_t code, xkb_level_index_t level)
{
	const xkb_keysym_t *symbols;
	return xkb_keymap_key_get_syms_by_level(keymap, code, 0, level, &symbols) == 1 ? symbols[0] : 0;
}

struct stroke keymap_find(struct xkb_keymap *keymap, xkb_keysym_t symbol)
{
	xkb_keycode_t last = xkb_keysym_to_utf32(symbol) ? LAST_ORDINARY_KEY : LAST_KEY;
	bool is_function = symbol >= FIRST_FUNCTION_KEYSYM && symbol <= LAST_FUNCTION_KEYSYM;
	for (xkb_keycode_t code = FIRST_KEY; code <= last; code++) {
		/* The second level of a function or keypad key is not reached with Shift. */
		for (xkb_level_index_t level = 0; level < (is_function ? 1u : 2u); level++) {
			if (code != KEY_LESS_GREATER && keymap_symbol_at(keymap, code, level) == symbol) {
				return (struct stroke){code, level == 1};
			}
		}
	}
	return (struct stroke){0};
}

bool keymap_has_all(struct xkb_keymap *keymap, const xkb_keysym_t *symbols, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (!keymap_find(keymap, symbols[i]).code) {
			return false;
		}
	}
	return true;
}

xkb_keysym_t keymap_symbol_for(uint32_t code_point)
{
	if (code_point == '\n') {
		return XKB_KEY_Return;
	}
	/* Not the legacy keysyms: toolkits disagree on the characters that some of those stand for. */
	return code_point > 0xff ? UNICODE_KEYSYM | code_point : xkb_utf32_to_keysym(code_point);
}

/* By its place, since what it gives depends on the layout. */
static bool is_printable_key(struct xkb_keymap *keymap, xkb_keycode_t code)
{
	const char *name = xkb_keymap_key_get_name(keymap, code);
	return name && name[0] == 'A' && name[1] >= 'B' && name[1] <= 'E';
}

/* Printable keys are borrowed, not unassigned ones, because some apps drop key codes that they do not know.
 */
struct xkb_keymap *keymap_create_with(struct xkb_keymap *base, const xkb_keysym_t *symbols, size_t count)
{
	bool taken[LAST_KEY + 1] = {false};
	for (size_t i = 0; i < count; i++) {
		taken[keymap_find(base, symbols[i]).code] = true;
	}
	char keys[KEYMAP_MAX_SYMBOLS * 96] = "";
	size_t length = 0;
	xkb_keycode_t code = FIRST_KEY;
	for (size_t i = 0; i < count; i++) {
		if (keymap_find(base, symbols[i]).code) {
			continue;
		}
		while (taken[code] || !is_printable_key(base, code)) {
			if (++code > LAST_KEY) {
				return NULL;
			}
		}
		taken[code] = true;
		length += snprintf(keys + length, sizeof(keys) - length,
		                   "replace key <%.8s> { type = \"ONE_LEVEL\", [ 0x%x ] };",
		                   xkb_keymap_key_get_name(base, code), symbols[i]);
	}
	return compile_with(base, keys);
}
