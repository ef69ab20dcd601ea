/* Finds the widget behind a path. GTK 4 makes its paths of random numbers, and has no function to ask for
 * one. */
#include "gtk4.h"
#include "server.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The start of GtkAccessibleInterface, which is public from 4.10. */
struct accessible_interface {
	GType type, instance_type;
	void *(*get_at_context)(void *accessible);
};

/* It lasts until its object is disposed of. */
struct entry {
	void *accessible;
	/* The same, unless that is a page, which stands for its child. */
	void *widget;
	char path[];
};

static struct table entries;

/* In a GtkAtSpiContext, the path follows the pointer to the root, which its display has too. */
static const char *path_in_context(void *context, void *widget)
{
	void *root = g_object_get_data(gtk4.widget_get_display(widget), "-gtk-atspi-root");
	if (!root || !gobject_is_a(context, "GtkAtSpiContext")) {
		return NULL;
	}
	GTypeQuery base;
	g_type_query(g_type_from_name("GtkATContext"), &base);
	void **fields = (void **)((char *)context + base.instance_size);
	return fields[0] == root ? fields[1] : NULL;
}

static const char *path_of(void *accessible, void *widget)
{
	struct accessible_interface *interface =
	    g_type_interface_peek(*(void **)accessible, gtk4.accessible_get_type());
	void *context = interface->get_at_context(accessible);
	const char *path = path_in_context(context, widget);
	// It gives a reference from 4.10. Its owner keeps another.
	if (context && gtk4.accessible_get_accessible_parent) {
		g_object_unref(context);
	}
	return path;
}

const char *gtk4_path_of(void *widget)
{
	return path_of(widget, widget);
}

static void forget_entry(void *data, void *object)
{
	struct entry *entry = data;
	table_remove(&entries, entry->path);
	free(entry);
}

/* An entry goes with its widget, so a page is kept only as a pointer to compare with. */
static void add_entry(const char *path, void *accessible, void *widget)
{
	struct entry *entry =
	    path && !table_get(&entries, path) ? malloc(sizeof *entry + strlen(path) + 1) : NULL;
	if (!entry) {
		return;
	}
	entry->accessible = accessible;
	entry->widget = widget;
	strcpy(entry->path, path);
	table_set(&entries, path, (uintptr_t)entry);
	g_object_weak_ref(widget, forget_entry, entry);
}

/* The object between a widget and its parent in the tree, which a stack has for each child. */
static void *page_of(void *widget, void *parent)
{
	if (!gtk4.accessible_get_accessible_parent) {
		return gobject_is_a(parent, "GtkStack") ? gtk4.stack_get_page(parent, widget) : NULL;
	}
	void *page = gtk4.accessible_get_accessible_parent(widget);
	if (page) {
		g_object_unref(page);
	}
	return gobject_is_a(page, "GtkWidget") ? NULL : page;
}

static void index_subtree(void *widget, void *parent)
{
	add_entry(gtk4_path_of(widget), widget, widget);
	void *page = parent ? page_of(widget, parent) : NULL;
	if (page) {
		add_entry(path_of(page, widget), page, widget);
	}
	for (void *child = gtk4.widget_get_first_child(widget); child;
	     child = gtk4.widget_get_next_sibling(child)) {
		index_subtree(child, widget);
	}
}

/* No path is made while the probe is answering, so the widgets are gone through once for each turn at most.
 */
static void index_windows(void)
{
	static unsigned long indexed_turn;
	if (indexed_turn == gtk4_toolkit.server->turns) {
		return;
	}
	indexed_turn = gtk4_toolkit.server->turns;
	glib_visit_list(gtk4.window_list_toplevels(), index_subtree, NULL);
}

bool gtk4_find(const char *path, struct node *node)
{
	if (!table_get(&entries, path)) {
		index_windows();
	}
	struct entry *entry = (struct entry *)(uintptr_t)table_get(&entries, path);
	if (!entry) {
		return false;
	}
	node->widget = entry->widget;
	node->is_part = entry->accessible != entry->widget;
	// A field keeps its text and its focus in a GtkText, which has no node.
	void *subject = node->is_part ? NULL : entry->widget;
	for (int index = 0; subject && index < MAX_SUBJECTS; index++) {
		node->subjects[index] = subject;
		subject = gobject_is_a(subject, "GtkEditable") ? gtk4.editable_get_delegate(subject) : NULL;
	}
	return true;
}

/* One that has no path on the bus is given a handle, which only the probe knows. */
static void write_path(void *widget, const char *key, struct json *json)
{
	char handle[32];
	const char *path = gtk4_path_of(widget);
	if (!path) {
		snprintf(handle, sizeof handle, "@%p", widget);
		add_entry(handle, widget, widget);
	}
	json_string(json, key, path ? path : handle);
}

static void list_named_in(void *widget, struct json *list)
{
	for (void *child = gtk4.widget_get_first_child(widget); child;
	     child = gtk4.widget_get_next_sibling(child)) {
		if (!gtk4.widget_get_mapped(child)) {
			continue;
		}
		if (gobject_given_id(gtk4.buildable_get_buildable_id(child))) {
			json_open(list, NULL, '{');
			write_path(child, "path", list);
			json_open(list, "above", '[');
			for (void *above = widget; above; above = gtk4.widget_get_parent(above)) {
				write_path(above, NULL, list);
			}
			json_close(list, ']');
			json_close(list, '}');
		}
		list_named_in(child, list);
	}
}

void gtk4_list_named(const struct node *window, struct json *list)
{
	list_named_in(window->widget, list);
}
