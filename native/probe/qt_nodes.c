/* Finds the object behind a path, whose last part is the id of a QAccessibleInterface. */
#include "qt.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From QAccessible::Role. */
enum { ROLE_SPIN_BOX = 0x34 };

static const char PREFIX[] = "/org/a11y/atspi/accessible/";

/* By handle, which is an object's address: its lifetime. */
static struct table handles;

void *qt_if_valid(void *accessible)
{
	return accessible && CALL_VIRTUAL(bool (*)(void *), accessible, IS_VALID) ? accessible : NULL;
}

static void *object_of(void *accessible)
{
	return CALL_VIRTUAL(void *(*)(void *), accessible, OBJECT);
}

void *qt_accessible_parent(void *accessible)
{
	return qt_if_valid(CALL_VIRTUAL(void *(*)(void *), accessible, PARENT));
}

int qt_accessible_role(void *accessible)
{
	return CALL_VIRTUAL(int (*)(void *), accessible, ROLE);
}

int qt_index_in_parent(void *accessible)
{
	void *parent = qt_accessible_parent(accessible);
	return parent ? CALL_VIRTUAL(int (*)(void *, void *), parent, INDEX_OF_CHILD, accessible) : -1;
}

void qt_describe_page_number(const struct node *node, struct json *facts)
{
	void *accessible = node->accessible;
	if (node->is_part && qt_accessible_role(accessible) == ROLE_SPIN_BOX) {
		QValue text = CALL_VIRTUAL(QValue(*)(void *, int), accessible, TEXT, TEXT_OF_VALUE);
		qt_write_string(text, facts, "valueText");
	}
}

static bool is_alive(const char *handle)
{
	struct lifetime *lifetime = (struct lifetime *)(uintptr_t)table_get(&handles, handle);
	return lifetime && lifetime->strong != 0;
}

static bool find_handle(const char *handle, struct node *node)
{
	if (is_alive(handle)) {
		node->widget = node->subjects[0] = (void *)(uintptr_t)strtoull(handle + 1, NULL, 16);
	}
	return node->widget && qt_library_of(node->widget);
}

static bool is_host(void *object)
{
	return qt_library_of(object) || qt_is_a(object, "QWindow");
}

bool qt_find(const char *path, struct node *node)
{
	if (*path == '@') {
		return find_handle(path, node);
	}
	if (strncmp(path, PREFIX, strlen(PREFIX)) != 0) {
		return false;
	}
	node->accessible = qt_if_valid(qt.accessible_by_id(strtoul(path + strlen(PREFIX), NULL, 10)));
	if (!node->accessible) {
		return false;
	}
	// That of a menu item is its action. A cell, a tab or an element of a web page has none.
	node->subjects[0] = object_of(node->accessible);
	node->is_part = !is_host(node->subjects[0]);
	for (void *each = node->accessible; each && !node->widget; each = qt_accessible_parent(each)) {
		node->widget = is_host(object_of(each)) ? object_of(each) : NULL;
	}
	return node->widget != NULL;
}

struct box qt_node_box(const struct node *node)
{
	return node->accessible ? qt_box(CALL_VIRTUAL(QRect(*)(void *), node->accessible, RECT))
	                        : qt_library_of(node->widget)->box(node->widget);
}

void *qt_window_of(const struct node *node)
{
	if (qt_quick.owns(node->widget)) {
		return qt_quick_window_of(node->widget);
	}
	void *accessible = qt_if_valid(qt.accessible_of(node->widget));
	return accessible ? CALL_VIRTUAL(void *(*)(void *), accessible, WINDOW) : NULL;
}

void qt_write_path(void *object, struct json *json, const char *key)
{
	char path[64];
	void *accessible = qt_if_valid(qt.accessible_of(object));
	if (accessible) {
		snprintf(path, sizeof path, "%s%u", PREFIX, qt.id_of_accessible(accessible));
	} else {
		snprintf(path, sizeof path, "@%p", object);
		// The few bytes of a dead object's lifetime stay, as only C++ can free them.
		if (!is_alive(path)) {
			table_set(&handles, path, (uintptr_t)qt.watch_lifetime(object));
		}
	}
	json_string(json, key, path);
}

/* Qt names some of the parts that it builds its own widgets from. */
bool qt_is_named(void *object)
{
	struct json name = {0};
	qt_write_string(qt.object_name(object), &name, NULL);
	json_append(&name, "", 1);
	bool is_named = !name.is_out_of_memory && strcmp(name.text, "\"\"") != 0 &&
	                strncmp(name.text, "\"qt_", 4) != 0 && strncmp(name.text, "\"_q_", 4) != 0;
	free(name.text);
	return is_named;
}
