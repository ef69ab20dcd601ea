/* What the node of a GTK 3 widget is made from. Its other states, its text and its value come as events on
 * the bus. */
#include "gtk3.h"

#include <string.h>

/* Consecutive widgets mostly lie in one GdkWindow. */
static struct {
	void *window;
	struct point corner;
} last;

static GType container_type, label_type, image_type, viewport_type;

/* An app's own accessible may do anything, so it is not asked. */
static bool is_stock(void *accessible)
{
	return accessible && strncmp(gobject_class_name(accessible), "Gtk", 3) == 0;
}

/* That of a label has no path if it lies in a button, so its event on the bus would tell hands nothing. */
static int handle_property_change(void *hint, unsigned count, const GValue *values, void *server)
{
	void *accessible = values[0].data[0].pointer;
	if (gobject_is_a(accessible, "GtkWidgetAccessible") && is_stock(accessible)) {
		glib_note_change(server, gtk3.accessible_get_widget(accessible), ITSELF);
	}
	return true;
}

static void visit_windows(widget_visitor visit, void *data)
{
	static bool has_accessibles;
	struct server *server = gtk3_toolkit.server;
	has_accessibles =
	    has_accessibles || glib_add_hook("AtkObject", "property-change", handle_property_change, server);
	glib_watch_widgets(server);
	last.window = NULL;
	container_type = g_type_from_name("GtkContainer");
	label_type = g_type_from_name("GtkLabel");
	image_type = g_type_from_name("GtkImage");
	viewport_type = g_type_from_name("GtkViewport");
	glib_visit_list(gtk3.window_list_toplevels(), visit, data);
}

static void visit_children(void *widget, widget_visitor visit, void *data)
{
	if (gobject_has_type(widget, container_type)) {
		gtk3.container_forall(widget, visit, data);
	}
}

static bool is_shown(void *widget)
{
	return gtk3.widget_get_mapped(widget);
}

static void *parent_of(void *widget)
{
	return gtk3.widget_get_parent(widget);
}

/* A view scrolls by moving a GdkWindow, which changes no allocation. */
static struct box box_of(void *widget)
{
	GdkRectangle allocation;
	gtk3.widget_get_allocation(widget, &allocation);
	void *window = parent_of(widget) ? gtk3.widget_get_parent_window(widget) : NULL;
	if (!window) {
		return (struct box){0, 0, allocation.width, allocation.height};
	}
	if (window != last.window) {
		last.corner = gtk3_to_toplevel(window, (struct point){0, 0});
		last.window = window;
	}
	return (struct box){last.corner.x + allocation.x, last.corner.y + allocation.y, allocation.width,
	                    allocation.height};
}

/* The start of AtkObject. It announces neither the first name nor the first description that it is given. */
struct atk_object {
	void *object[3];
	const char *name, *description;
};

/* A widget that has been given no name has it from a label or an image inside it. */
static uint64_t hash_name(void *widget)
{
	struct atk_object *accessible = parent_of(widget) ? gtk3.widget_get_accessible(widget) : NULL;
	uint64_t hash =
	    accessible ? stamp_mix_text(stamp_mix_text(0, accessible->name), accessible->description) : 0;
	if (gobject_has_type(widget, label_type)) {
		return stamp_mix_text(hash, gtk3.label_get_text(widget));
	}
	bool is_image = gobject_has_type(widget, image_type) && is_stock(accessible);
	return is_image ? stamp_mix_text(hash, gtk3.atk_object_get_name(accessible)) : hash;
}

/* The bridge follows the focus by itself, and may take it to be on a tab or in a menu without saying so. */
static bool is_focused_for_bridge(void *widget)
{
	enum { ATK_STATE_FOCUSED = 11 };
	void *accessible = gtk3.widget_has_focus(widget) ? gtk3.widget_get_accessible(widget) : NULL;
	if (!is_stock(accessible)) {
		return false;
	}
	void *states = gtk3.atk_object_ref_state_set(accessible);
	bool is_focused = gtk3.atk_state_set_contains_state(states, ATK_STATE_FOCUSED);
	g_object_unref(states);
	return is_focused;
}

static struct stamp stamp_of(void *widget, struct box around)
{
	struct stamp stamp = {.is_shown = is_shown(widget), .handed_up = hash_name(widget)};
	if (stamp.is_shown) {
		stamp.box = box_of(widget);
		stamp.has_box = true;
		stamp.has_own_surface = !parent_of(widget);
	}
	uint64_t hash = stamp_mix_bytes(stamp.handed_up, &stamp.box, sizeof stamp.box);
	// What lies outside a viewport has no extents.
	stamp.handed_down = gobject_has_type(widget, viewport_type) ? hash : 0;
	hash = stamp_mix(hash, gtk3.widget_get_state_flags(widget) & GTK_LASTING_STATES);
	hash = stamp_mix(hash, is_focused_for_bridge(widget));
	stamp.own = stamp_mix(hash, gtk3.widget_get_can_focus(widget) | gtk3.widget_get_visible(widget) << 1);
	return stamp;
}

static bool covers(const struct node *node)
{
	static const char *const WITH_MORE[] = {"GtkTreeView", "GtkIconView", "GtkTextView",
	                                        "GtkComboBox", "GtkSocket",   "GtkProgressBar"};
	void *widget = node->widget;
	for (size_t index = 0; index < sizeof WITH_MORE / sizeof *WITH_MORE; index++) {
		if (gobject_is_a(widget, WITH_MORE[index])) {
			return false;
		}
	}
	return parent_of(widget) && is_stock(node->accessible) &&
	       !(gobject_is_a(widget, "GtkToggleButton") && gtk3_find_cell_view(widget));
}

const struct stamper gtk3_stamper = {visit_windows, visit_children, parent_of, is_shown, stamp_of, covers};
