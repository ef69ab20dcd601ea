/* What the node of a GTK 4 widget is made from. */
#include "gtk4.h"

static GType native_type, label_type, editable_type;

/* A context emits this for each change of an accessible state, property or relation. */
static int handle_state_change(void *hint, unsigned count, const GValue *values, void *data)
{
	void *accessible = gtk4.at_context_get_accessible(values[0].data[0].pointer);
	// Any other is not tracked.
	if (gobject_is_a(accessible, "GtkWidget")) {
		glib_note_change(gtk4_toolkit.server, accessible, SURELY_CHANGED);
	}
	return true;
}

static void visit_windows(widget_visitor visit, void *data)
{
	static bool has_contexts;
	has_contexts = has_contexts || glib_add_hook("GtkATContext", "state-change", handle_state_change, NULL);
	glib_watch_widgets(gtk4_toolkit.server);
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

/* The box of its content, as far as it is only moved, and not turned or scaled. */
static void place(void *widget, struct box around, struct stamp *stamp)
{
	int sizes[] = {gtk4.widget_get_width(widget), gtk4.widget_get_height(widget),
	               gtk4.widget_get_allocated_width(widget), gtk4.widget_get_allocated_height(widget)};
	graphene_matrix_t matrix = {0};
	stamp->box = (struct box){0, 0, sizes[2], sizes[3]};
	stamp->has_box = true;
	stamp->has_own_surface = gobject_has_type(widget, native_type);
	if (stamp->has_own_surface) {
		gtk4.native_get_surface_transform(widget, &stamp->box.x, &stamp->box.y);
	} else if (gtk4.widget_compute_transform(widget, parent_of(widget), &matrix)) {
		stamp->box.x = around.x + matrix.cells[12];
		stamp->box.y = around.y + matrix.cells[13];
	}
	uint64_t hash = stamp_mix_bytes(0, &matrix, sizeof matrix);
	hash = stamp_mix_bytes(hash, &(struct point){stamp->box.x, stamp->box.y}, sizeof(struct point));
	stamp->own = stamp_mix_bytes(hash, sizes, sizeof sizes);
	stamp->handed_down = gtk4.widget_get_overflow(widget) == GTK_OVERFLOW_HIDDEN ? stamp->own : hash;
}

static struct stamp stamp_of(void *widget, struct box around)
{
	struct stamp stamp = {.is_shown = is_shown(widget)};
	if (stamp.is_shown) {
		place(widget, around, &stamp);
	} else {
		stamp.handed_up = 2 * gtk4.widget_get_visible(widget);
	}
	uint64_t hash = stamp_mix(stamp.own, gtk4.widget_get_focusable(widget));
	hash = stamp_mix(hash, gtk4.widget_get_state_flags(widget) & GTK_LASTING_STATES);
	if (gobject_has_type(widget, label_type)) {
		hash = stamp_mix_text(hash, gtk4.label_get_text(widget));
	} else if (gobject_has_type(widget, editable_type)) {
		hash = stamp_mix_text(hash, gtk4.editable_get_text(widget));
	}
	// From 4.12 a tooltip may be the name, without being an accessible property.
	stamp.own = stamp_mix_text(hash, gtk4.widget_get_tooltip_text(widget));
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

const struct stamper gtk4_stamper = {visit_windows, visit_children, parent_of, is_shown, stamp_of, covers};
