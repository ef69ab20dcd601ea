/* GTK 3: how it is loaded, and the facts of its widgets. Points are in the coordinates of ATK_XY_WINDOW. */
#include "gtk3.h"
#include "server.h"

#include <limits.h>
#include <string.h>

enum { KNOWN_MINOR = 24, ATK_XY_WINDOW = 1, GDK_WINDOW_OFFSCREEN = 5 };

struct gtk3_functions gtk3;
struct gdk3_functions gdk3;

static struct server server;

/* The bridge's table of paths, which is NULL until the bridge has started. */
static void **spi_global_register;

static bool load(void)
{
	void *library = library_find("libgtk-3.so");
	bool is_complete = library && glib_load(library);
	if (!is_complete) {
		return false;
	}
#define BIND_GTK(result, name, ...) BIND_FUNCTION("gtk_" #name, gtk3.name)
#define BIND_GDK(result, name, ...) BIND_FUNCTION("gdk_" #name, gdk3.name)
#define BIND_ATK(result, name, ...) BIND_FUNCTION(#name, gtk3.name)
	GTK3_FUNCTIONS(BIND_GTK)
	GDK3_FUNCTIONS(BIND_GDK)
	ATK_FUNCTIONS(BIND_ATK)
	spi_global_register = library_variable(library, "spi_global_register");
	return is_complete && spi_global_register && gtk3.get_minor_version() == KNOWN_MINOR;
}

static void start(int file)
{
	glib_watch(&server, file);
}

static void wait_for_idle(void)
{
	glib_wait_for_idle(&server);
}

bool gtk3_is_within(void *widget, void *ancestor)
{
	return widget && (widget == ancestor || gtk3.widget_is_ancestor(widget, ancestor));
}

static void clear_if_within(void *widget, void *wanted)
{
	void **missing = wanted;
	if (widget == *missing) {
		*missing = NULL;
	} else if (*missing && gobject_is_a(widget, "GtkContainer")) {
		gtk3.container_forall(widget, clear_if_within, missing);
	}
}

/* GTK clears the widget only of an accessible that it has made itself. One of SWT keeps a freed widget. */
static void *widget_of(void *accessible)
{
	void *widget = gtk3.accessible_get_widget(accessible);
	if (!widget || strncmp(gobject_class_name(accessible), "Gtk", 3) == 0) {
		return widget;
	}
	void *missing = widget;
	glib_visit_list(gtk3.window_list_toplevels(), clear_if_within, &missing);
	return missing ? NULL : widget;
}

/* An app's own accessibles, such as those of a document, are left alone: only GTK's are known to be harmless.
 */
static void *host_of(void *accessible)
{
	if (gobject_is_a(accessible, "GtkWidgetAccessible") || gobject_is_a(accessible, "GtkCellAccessible")) {
		return widget_of(accessible);
	}
	bool is_item = gobject_is_a(accessible, "GtkNotebookPageAccessible") ||
	               gobject_is_a(accessible, "GtkIconViewItemAccessible");
	void *parent = is_item ? gtk3.atk_object_get_parent(accessible) : NULL;
	return gobject_is_a(parent, "GtkWidgetAccessible") ? widget_of(parent) : NULL;
}

static void take_if_own(void *child, void *data)
{
	struct node *node = data;
	if (gtk3.widget_get_accessible(child) == node->accessible) {
		node->widget = child;
	}
}

/* A widget whose tree goes on in another process, such as a web view, has a socket for its accessible. */
static bool find_socket(struct node *node)
{
	bool is_socket = gobject_is_a(node->accessible, "AtkSocket");
	void *parent = is_socket ? host_of(gtk3.atk_object_get_parent(node->accessible)) : NULL;
	if (gobject_is_a(parent, "GtkContainer")) {
		gtk3.container_forall(parent, take_if_own, node);
	}
	return is_socket;
}

static bool find(const char *path, struct node *node)
{
	static const char PREFIX[] = "/org/a11y/atspi/accessible/";
	bool is_path = *spi_global_register && strncmp(path, PREFIX, strlen(PREFIX)) == 0;
	node->accessible = is_path ? gtk3.spi_global_register_path_to_object(path) : NULL;
	node->widget = host_of(node->accessible);
	node->is_part = !gobject_is_a(node->accessible, "GtkWidgetAccessible") && !find_socket(node);
	struct box box;
	if (node->widget && !node->is_part) {
		node->subjects[0] = node->widget;
	} else if (node->widget && gobject_is_a(node->accessible, "GtkRendererCellAccessible") &&
	           gtk3_place_cell(node, &box)) {
		// Its accessible keeps another reference.
		g_object_get(node->accessible, "renderer", &node->subjects[0], NULL);
		g_object_unref(node->subjects[0]);
	}
	return node->widget != NULL;
}

static void write_path(void *widget, const char *key, struct json *json)
{
	char *path = gtk3.spi_register_object_to_path(*spi_global_register, gtk3.widget_get_accessible(widget));
	json_string(json, key, path);
	g_free(path);
}

void *gtk3_toplevel_of(void *window)
{
	void *toplevel = gdk3.window_get_toplevel(window);
	bool is_offscreen = gdk3.window_get_window_type(toplevel) == GDK_WINDOW_OFFSCREEN;
	void *embedder = is_offscreen ? gdk3.window_get_effective_parent(toplevel) : NULL;
	return embedder ? gtk3_toplevel_of(embedder) : toplevel;
}

struct point gtk3_to_toplevel(void *window, struct point point)
{
	void *toplevel = gtk3_toplevel_of(window);
	for (; window && window != toplevel; window = gdk3.window_get_effective_parent(window)) {
		gdk3.window_coords_to_parent(window, point.x, point.y, &point.x, &point.y);
	}
	return point;
}

/* Unlike ATK, this also places a widget that is scrolled out of view. */
static struct box box_of_widget(void *widget)
{
	void *window = gtk3.widget_get_window(widget);
	if (!window || !gtk3.widget_get_mapped(widget)) {
		return (struct box){0};
	}
	GdkRectangle allocation;
	gtk3.widget_get_allocation(widget, &allocation);
	struct point corner = {0, 0};
	if (!gtk3.widget_get_has_window(widget) || window != gdk3.window_get_toplevel(window)) {
		corner = gtk3_to_toplevel(gtk3.widget_get_parent_window(widget),
		                          (struct point){allocation.x, allocation.y});
	}
	return (struct box){corner.x, corner.y, allocation.width, allocation.height};
}

struct box gtk3_box(const struct node *node)
{
	struct box box;
	if (!node->is_part) {
		return box_of_widget(node->widget);
	}
	if (gtk3_place_cell(node, &box)) {
		return box;
	}
	GdkRectangle extents = {0};
	gtk3.atk_component_get_extents(node->accessible, &extents.x, &extents.y, &extents.width, &extents.height,
	                               ATK_XY_WINDOW);
	return extents.x == INT_MIN ? (struct box){0}
	                            : (struct box){extents.x, extents.y, extents.width, extents.height};
}

static void write_if_unlisted(void *child, void *list)
{
	bool is_left_out = !gobject_is_a(child, "GtkListBoxRow") && !gobject_is_a(child, "GtkSeparator");
	if (is_left_out && gtk3.widget_get_mapped(child)) {
		write_path(child, NULL, list);
	}
}

/* The children of a view of cells are its editors. A list box has a placeholder and headers as its own. */
static void write_unlisted(void *widget, struct json *facts)
{
	bool is_list_box = gobject_is_a(widget, "GtkListBox");
	if (is_list_box || gobject_is_a(widget, "GtkTreeView") || gobject_is_a(widget, "GtkIconView")) {
		json_open(facts, "unlisted", '[');
		(is_list_box ? gtk3.container_forall : gtk3.container_foreach)(widget, write_if_unlisted, facts);
		json_close(facts, ']');
	}
}

/* The start of AtkObject, whose layout is public. It holds a name only if the app has set one. */
struct atk_object {
	void *class;
	unsigned references;
	void *data;
	const char *description;
	const char *name;
};

static void describe(const struct node *node, struct json *facts)
{
	void *widget = node->widget;
	struct box box;
	if (node->is_part) {
		if (gtk3_place_cell(node, &box)) {
			json_box(facts, "box", box);
		}
		return;
	}
	json_string(facts, "class", gobject_class_name(widget));
	json_string(facts, "id", gobject_given_id(gtk3.buildable_get_name(widget)));
	json_boolean(facts, "isMapped", gtk3.widget_get_mapped(widget));
	json_boolean(facts, "isEnabled", gtk3.widget_is_sensitive(widget));
	json_boolean(facts, "hasFocus", gtk3.widget_has_focus(widget));
	json_box(facts, "box", box_of_widget(widget));
	write_unlisted(widget, facts);
	if (gobject_is_a(widget, "GtkToggleButton")) {
		gtk3_write_cell_text(widget, facts);
	}
	if (gobject_is_a(widget, "GtkComboBox")) {
		const struct atk_object *accessible = gtk3.widget_get_accessible(widget);
		json_boolean(facts, "isNamed", accessible->name != NULL);
	}
	if (gobject_is_a(widget, "GtkWindow")) {
		void *blocker = gtk3_blocker_of(widget);
		const char *title = blocker ? gtk3.window_get_title(blocker) : NULL;
		json_string(facts, "blockedBy", blocker && !title ? "" : title);
	}
}

static void list_named_from(void *widget, void *list)
{
	if (!gtk3.widget_get_mapped(widget)) {
		return;
	}
	if (gobject_given_id(gtk3.buildable_get_name(widget))) {
		json_open(list, NULL, '{');
		write_path(widget, "path", list);
		json_open(list, "above", '[');
		for (void *above = widget; (above = gtk3.widget_get_parent(above));) {
			write_path(above, NULL, list);
		}
		json_close(list, ']');
		json_close(list, '}');
	}
	if (gobject_is_a(widget, "GtkContainer")) {
		gtk3.container_forall(widget, list_named_from, list);
	}
}

static void list_named(const struct node *window, struct json *list)
{
	list_named_from(window->widget, list);
}

static void describe_obstacle(const struct node *node, void *obstacle, struct json *json)
{
	json_string(json, "class", gobject_class_name(obstacle));
	json_open(json, "paths", '[');
	for (void *each = obstacle; each && !gtk3_is_within(node->widget, each);
	     each = gtk3.widget_get_parent(each)) {
		write_path(each, NULL, json);
	}
	json_close(json, ']');
}

const struct toolkit gtk3_toolkit = {
    .name = "gtk3",
    .server = &server,
    .stamper = &gtk3_stamper,
    .load = load,
    .start = start,
    .watch_input = gtk3_watch_input,
    .wait_for_idle = wait_for_idle,
    .find = find,
    .describe = describe,
    .list_named = list_named,
    .is_a = gobject_is_a,
    .read_property = gobject_read_property,
    .judge_press = gtk3_judge_press,
    .judge_release = gtk3_judge_release,
    .judge_key = gtk3_judge_key,
    .describe_obstacle = describe_obstacle,
};
