/* What the node of a GTK 4 widget is made from. */
#include "gtk4.h"
#include "server.h"

static GType native_type, label_type, editable_type;

/* A context emits this for each change of an accessible state, property or relation. */
static int handle_state_change(void *hint, unsigned count, const GValue *values, void *data)
{
	server_note_change(gtk4_toolkit.server, gtk4.at_context_get_accessible(values[0].data[0].pointer));
	return true;
}

static void watch(void)
{
	static bool has_contexts;
	has_contexts = has_contexts || glib_add_hook("GtkATContext", "state-change", handle_state_change, NULL);
	glib_watch_widgets(gtk4_toolkit.server);
}

static void visit_windows(widget_visitor visit, void *data)
{
	native_type = g_type_from_name("GtkNative");
	label_type = g_type_from_name("GtkLabel");
	editable_type = g_type_from_name("GtkEditable");
	glib_visit_list(gtk4.window_list_toplevels(), visit, data);
}

static void visit_children(void *widget, widget_visitor visit, void *data)
{
	for (void *child = gtk4.widget_get_first_child(widget); child;
	     child = gtk4.widget_get_next_sibling(child)) {
		visit(child, data);
	}
}

static bool is_shown(void *widget)
{
	return gtk4.widget_get_mapped(widget);
}

static void *parent_of(void *widget)
{
	return gtk4.widget_get_parent(widget);
}

/* Where the corner of its content is, in its parent or on its own surface. */
static uint64_t hash_origin(void *widget)
{
	if (gobject_has_type(widget, native_type)) {
		double corner[2];
		gtk4.native_get_surface_transform(widget, &corner[0], &corner[1]);
		return stamp_mix_bytes(0, corner, sizeof corner);
	}
	graphene_matrix_t matrix = {0};
	gtk4.widget_compute_transform(widget, parent_of(widget), &matrix);
	return stamp_mix_bytes(0, &matrix, sizeof matrix);
}

static struct stamp stamp_of(void *widget)
{
	struct stamp stamp = {.is_shown = is_shown(widget)};
	uint64_t hash = stamp_mix(gtk4.widget_get_focusable(widget),
	                          gtk4.widget_get_state_flags(widget) & GTK_LASTING_STATES);
	stamp.handed_up = stamp.is_shown ? 0 : 2 * gtk4.widget_get_visible(widget);
	if (stamp.is_shown) {
		int sizes[] = {gtk4.widget_get_width(widget), gtk4.widget_get_height(widget),
		               gtk4.widget_get_allocated_width(widget), gtk4.widget_get_allocated_height(widget)};
		bool clips = gtk4.widget_get_overflow(widget) == GTK_OVERFLOW_HIDDEN;
		stamp.handed_down = stamp_mix_bytes(hash_origin(widget), sizes, clips ? sizeof sizes : 0);
		hash = stamp_mix_bytes(hash, sizes, sizeof sizes);
	}
	if (gobject_has_type(widget, label_type)) {
		hash = stamp_mix_text(hash, gtk4.label_get_text(widget));
	} else if (gobject_has_type(widget, editable_type)) {
		hash = stamp_mix_text(hash, gtk4.editable_get_text(widget));
	}
	// From 4.12 a tooltip may be the name, without being an accessible property.
	stamp.own = stamp_mix_text(hash + stamp.is_shown, gtk4.widget_get_tooltip_text(widget));
	return stamp;
}

static bool covers(const struct node *node)
{
	void *widget = node->widget;
	bool has_stamped_text = gobject_is_a(widget, "GtkLabel") || gobject_is_a(widget, "GtkEditable");
	return !gobject_is_a(widget, "GtkNative") && !gobject_is_a(widget, "GtkTextView") &&
	       !gobject_is_a(widget, "GtkInscription") &&
	       (has_stamped_text || !gobject_is_a(widget, "GtkAccessibleText"));
}

const struct stamper gtk4_stamper = {watch,    visit_windows, visit_children, parent_of,
                                     is_shown, stamp_of,      covers};
