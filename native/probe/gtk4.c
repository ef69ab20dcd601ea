/* GTK 4: how it is loaded, and the facts of its widgets. Points are on a widget's own surface. */
#include "gtk4.h"
#include "clip.h"
#include "server.h"

/* gtk4_nodes.c reads a private field, so each release has to be checked before it is allowed here. */
enum { OLDEST_MINOR = 8, NEWEST_MINOR = 24 };

/* From GtkAccessibleRelation. */
enum { RELATION_DESCRIBED_BY = 6, RELATION_LABELLED_BY = 10 };

struct gtk4_functions gtk4;
struct gdk4_functions gdk4;

static struct server server;

static bool load(void)
{
	void *library = library_find("libgtk-4.so");
	bool is_complete = library && glib_load(library);
	if (!is_complete) {
		return false;
	}
#define BIND_GTK(result, name, ...) BIND_FUNCTION("gtk_" #name, gtk4.name)
#define BIND_GDK(result, name, ...) BIND_FUNCTION("gdk_" #name, gdk4.name)
	GTK4_FUNCTIONS(BIND_GTK)
	GDK4_FUNCTIONS(BIND_GDK)
	library_bind(library, "gtk_accessible_get_accessible_parent", &gtk4.accessible_get_accessible_parent);
	return is_complete && gtk4.get_minor_version() >= OLDEST_MINOR &&
	       gtk4.get_minor_version() <= NEWEST_MINOR;
}

static void start(int file)
{
	glib_watch(&server, file);
}

static void wait_for_idle(void)
{
	glib_wait_for_idle(&server);
}

bool gtk4_is_within(void *widget, void *ancestor)
{
	return widget && (widget == ancestor || gtk4.widget_is_ancestor(widget, ancestor));
}

static struct box onto_surface(void *native, graphene_rect_t bounds)
{
	double x, y;
	gtk4.native_get_surface_transform(native, &x, &y);
	return (struct box){bounds.x + x, bounds.y + y, bounds.width, bounds.height};
}

struct box gtk4_box(void *widget)
{
	void *native = gtk4.widget_get_native(widget);
	graphene_rect_t bounds;
	if (!native || !gtk4.widget_get_mapped(native) || !gtk4.widget_compute_bounds(widget, native, &bounds)) {
		return (struct box){0};
	}
	return onto_surface(native, bounds);
}

/* A widget measures its text from the corner of this box, which lies within its padding. */
static void write_content_box(void *widget, void *native, struct json *facts)
{
	graphene_point_t corner;
	if (gtk4.widget_compute_point(widget, native, &(graphene_point_t){0}, &corner)) {
		graphene_rect_t content = {corner.x, corner.y, gtk4.widget_get_width(widget),
		                           gtk4.widget_get_height(widget)};
		json_box(facts, "content", onto_surface(native, content));
	}
}

static void write_clip(void *widget, void *native, struct json *facts)
{
	struct clip clip = {0};
	for (void *above = widget; above != native && (above = gtk4.widget_get_parent(above)) != native;) {
		if (gtk4.widget_get_overflow(above) == GTK_OVERFLOW_HIDDEN) {
			clip_add(&clip, gtk4_box(above));
		}
	}
	clip_write(&clip, gtk4_box(widget), facts);
}

static void describe_place(const struct node *node, struct json *facts)
{
	void *widget = node->widget;
	void *native = gtk4.widget_get_native(widget);
	json_box(facts, "box", gtk4_box(widget));
	write_content_box(widget, native, facts);
	write_clip(widget, native, facts);
	void *surface = widget == native && !node->is_part ? gtk4.native_get_surface(native) : NULL;
	if (surface) {
		json_box(facts, "surface",
		         (struct box){0, 0, gdk4.surface_get_width(surface), gdk4.surface_get_height(surface)});
	}
}

static void describe(const struct node *node, struct json *facts)
{
	void *widget = node->widget;
	void *root = gtk4.widget_get_root(widget);
	bool is_mapped = root && gtk4.widget_get_mapped(widget);
	json_boolean(facts, "isMapped", is_mapped);
	if (is_mapped) {
		describe_place(node, facts);
	}
	if (node->is_part) {
		return;
	}
	json_string(facts, "class", gobject_class_name(widget));
	json_string(facts, "id", gobject_given_id(gtk4.buildable_get_buildable_id(widget)));
	json_boolean(facts, "isEnabled", gtk4.widget_is_sensitive(widget));
	bool has_focus = false;
	for (int index = 0; index < MAX_SUBJECTS && node->subjects[index]; index++) {
		has_focus |= gtk4.widget_has_focus(node->subjects[index]);
	}
	json_boolean(facts, "hasFocus", has_focus);
	if (gtk4.test_accessible_has_relation(widget, RELATION_LABELLED_BY) ||
	    gtk4.test_accessible_has_relation(widget, RELATION_DESCRIBED_BY)) {
		json_boolean(facts, "borrowsTexts", true);
	}
	if (widget == root && gobject_is_a(root, "GtkWindow")) {
		void *blocker = gtk4_blocker_of(root);
		const char *title = blocker ? gtk4.window_get_title(blocker) : NULL;
		json_string(facts, "blockedBy", blocker && !title ? "" : title);
	}
}

static void describe_obstacle(const struct node *node, void *obstacle, struct json *json)
{
	json_string(json, "class", gobject_class_name(obstacle));
	json_open(json, "paths", '[');
	for (void *each = obstacle; each && !gtk4_is_within(node->widget, each);
	     each = gtk4.widget_get_parent(each)) {
		const char *path = gtk4_path_of(each);
		if (path) {
			json_string(json, NULL, path);
		}
	}
	json_close(json, ']');
}

const struct toolkit gtk4_toolkit = {
    .name = "gtk4",
    .server = &server,
    .stamper = &gtk4_stamper,
    .load = load,
    .start = start,
    .watch_input = gtk4_watch_input,
    .wait_for_idle = wait_for_idle,
    .find = gtk4_find,
    .describe = describe,
    .list_named = gtk4_list_named,
    .is_a = gobject_is_a,
    .read_property = gobject_read_property,
    .judge_press = gtk4_judge_press,
    .judge_release = gtk4_judge_release,
    .judge_key = gtk4_judge_key,
    .describe_obstacle = describe_obstacle,
};
