/* Where GTK 4 sends a press or a key, as gtkmain.c decides it, and the hook that can drop one. */
#include "gtk4.h"
#include "server.h"

enum {
	GDK_MOTION_NOTIFY = 1,
	GDK_BUTTON_PRESS = 2,
	GDK_BUTTON_RELEASE = 3,
	GDK_KEY_PRESS = 4,
	GDK_KEY_RELEASE = 5,
	GDK_ENTER_NOTIFY = 6,
};
enum { GTK_PICK_DEFAULT = 0, GTK_PICK_INSENSITIVE = 1, GTK_PICK_NON_TARGETABLE = 2 };
enum { G_SIGNAL_MATCH_ID = 1, G_SIGNAL_MATCH_UNBLOCKED = 32 };

enum { MAX_BLOCKED_HANDLERS = 16 };

/* Names the data of a window that counts when it was last shown. */
static const char SHOWN[] = "hands-probe-shown";

static unsigned event_signal;

/* An emission hook cannot stop its signal. So the handlers are blocked, until the next event of any surface.
 */
static struct {
	void *surface;
	unsigned long handlers[MAX_BLOCKED_HANDLERS];
	int count;
} blocked;

/*
 * A press goes to the widget that the pointer last moved over, even if that has moved away since. This is
 * only compared with, as the widget may be gone.
 */
static struct {
	void *surface, *widget;
} hovered;

static void *pick(void *native, struct point point, int flags)
{
	double x, y;
	gtk4.native_get_surface_transform(native, &x, &y);
	void *widget = gtk4.widget_pick(native, point.x - x, point.y - y, flags);
	return widget ? widget : native;
}

static bool is_transient_for(void *window, void *parent)
{
	// GTK does not refuse a cycle of more than one window.
	for (int depth = 0; depth < 64 && (window = gtk4.window_get_transient_for(window)); depth++) {
		if (window == parent) {
			return true;
		}
	}
	return false;
}

/* The grab of a group is that of the modal window which was shown last. */
void *gtk4_blocker_of(void *widget)
{
	void *window = gtk4.widget_get_root(widget);
	if (!gobject_is_a(window, "GtkWindow")) {
		return NULL;
	}
	void *grab = NULL;
	GList *windows = gtk4.window_list_toplevels();
	// The newest comes first, which decides among those that were shown before the probe watched.
	for (GList *link = windows; link; link = link->next) {
		void *each = link->data;
		if (gtk4.window_get_modal(each) && gtk4.widget_get_visible(each) &&
		    gtk4.window_get_group(each) == gtk4.window_get_group(window) &&
		    (!grab || is_transient_for(each, grab) ||
		     (uintptr_t)g_object_get_data(each, SHOWN) > (uintptr_t)g_object_get_data(grab, SHOWN))) {
			grab = each;
		}
	}
	g_list_free(windows);
	return !grab || grab == window || is_transient_for(window, grab) ? NULL : grab;
}

static bool is_targetable(void *widget)
{
	while (widget && gtk4.widget_get_can_target(widget)) {
		widget = gtk4.widget_get_parent(widget);
	}
	return !widget;
}

/* The button that a press on that widget goes to. It is clicked only if the release is within it too. */
static void *button_around(void *widget)
{
	while (widget && !gobject_is_a(widget, "GtkButton") && !gobject_is_a(widget, "GtkCheckButton")) {
		widget = gobject_is_a(widget, "GtkNative") ? NULL : gtk4.widget_get_parent(widget);
	}
	return widget;
}

static struct hit judge_point(void *widget, void *native, struct point point)
{
	void *receiver = pick(native, point, GTK_PICK_INSENSITIVE);
	if (!box_nearly_contains(gtk4_box(widget), point)) {
		return (struct hit){OUTSIDE};
	}
	if (gtk4_is_within(receiver, widget) || (gtk4_is_within(widget, receiver) && !is_targetable(widget))) {
		return (struct hit){gtk4.widget_is_sensitive(widget) ? REACHES : DISABLED,
		                    .needs_release = button_around(widget) != NULL};
	}
	if (gtk4_is_within(widget, receiver)) {
		return (struct hit){OUTSIDE};
	}
	if (gtk4_is_within(pick(native, point, GTK_PICK_INSENSITIVE | GTK_PICK_NON_TARGETABLE), widget)) {
		return (struct hit){PASSES_THROUGH, receiver};
	}
	// A cover that is insensitive lets the press through.
	if (gtk4_is_within(pick(native, point, GTK_PICK_DEFAULT), widget)) {
		return (struct hit){REACHES};
	}
	return (struct hit){COVERED, receiver};
}

struct hit gtk4_judge_press(const struct node *node, const struct input *press)
{
	void *widget = node->widget;
	void *native = gtk4.widget_get_native(widget);
	if (!native || !gtk4.widget_get_mapped(widget)) {
		return (struct hit){GONE};
	}
	void *blocker = gtk4_blocker_of(widget);
	if (blocker) {
		return (struct hit){BLOCKED, blocker};
	}
	if (press->source && press->source != gtk4.native_get_surface(native)) {
		return (struct hit){COVERED, gtk4.native_get_for_surface(press->source)};
	}
	struct hit hit = judge_point(widget, native, press->point);
	// Hovering over such an item opens its submenu. The press then closes that, and the release opens it
	// again.
	hit.needs_no_press = gobject_is_a(widget, "GtkModelButton");
	bool is_stale = press->source && hovered.surface == press->source &&
	                hovered.widget != pick(native, press->point, GTK_PICK_DEFAULT);
	return is_stale && hit.result <= PASSES_THROUGH ? (struct hit){OUTSIDE} : hit;
}

/* The test that a button itself makes, which leaves out its rounded corners. */
static bool contains(void *widget, struct point point)
{
	void *native = gtk4.widget_get_native(widget);
	double x, y;
	gtk4.native_get_surface_transform(native, &x, &y);
	graphene_point_t in_native = {point.x - x, point.y - y}, local;
	return gtk4.widget_compute_point(native, widget, &in_native, &local) &&
	       gtk4.widget_contains(widget, local.x, local.y);
}

struct hit gtk4_judge_release(const struct node *node, const struct input *release)
{
	void *button = button_around(node->widget);
	bool has_slipped = button && gtk4.widget_get_mapped(button) &&
	                   release->source == gtk4.native_get_surface(gtk4.widget_get_native(button)) &&
	                   !contains(button, release->point);
	return (struct hit){has_slipped ? OUTSIDE : REACHES};
}

struct hit gtk4_judge_key(const struct node *node, const struct input *key)
{
	void *root = gtk4.widget_get_root(node->widget);
	void *blocker = gtk4_blocker_of(node->widget);
	void *receiver = key->source ? gtk4.native_get_for_surface(key->source) : root;
	if (!root || blocker) {
		return (struct hit){root ? BLOCKED : GONE, blocker};
	}
	if (receiver && gtk4.widget_get_root(receiver) != root) {
		return (struct hit){UNFOCUSED, receiver};
	}
	void *focus = gtk4.root_get_focus(root);
	return (struct hit){gtk4_is_within(focus, node->widget) ? REACHES : UNFOCUSED, focus};
}

static void unblock_handlers(void)
{
	for (int index = 0; index < blocked.count; index++) {
		if (g_signal_handler_is_connected(blocked.surface, blocked.handlers[index])) {
			g_signal_handler_unblock(blocked.surface, blocked.handlers[index]);
		}
	}
	g_object_unref(blocked.surface);
	blocked.surface = NULL;
	blocked.count = 0;
}

static void block_handlers(void *surface)
{
	int match = G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_UNBLOCKED;
	unsigned long handler;
	blocked.surface = g_object_ref(surface);
	while (blocked.count < MAX_BLOCKED_HANDLERS &&
	       (handler = g_signal_handler_find(surface, match, event_signal, 0, NULL, NULL, NULL))) {
		g_signal_handler_block(surface, handler);
		blocked.handlers[blocked.count++] = handler;
	}
}

static void note_hovered(void *surface, void *event)
{
	struct point point;
	void *native = gtk4.native_get_for_surface(surface);
	bool is_known = native && gdk4.event_get_position(event, &point.x, &point.y);
	hovered.surface = is_known ? surface : NULL;
	hovered.widget = is_known ? pick(native, point, GTK_PICK_DEFAULT) : NULL;
}

static bool drops(void *surface, void *event, int type)
{
	struct input input = {.kind = type == GDK_KEY_PRESS ? KEY_PRESS : KEY_RELEASE, .source = surface};
	if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE) {
		input.kind = type == GDK_BUTTON_PRESS ? BUTTON_PRESS : BUTTON_RELEASE;
		input.button = gdk4.button_event_get_button(event) % 32;
		gdk4.event_get_position(event, &input.point.x, &input.point.y);
	} else if (gdk_is_modifier(gdk4.key_event_get_keyval(event))) {
		return false;
	}
	return guard_drops(gtk4_toolkit.server, &input);
}

static int handle_event(void *hint, unsigned count, const GValue *values, void *data)
{
	void *surface = values[0].data[0].pointer;
	void *event = values[1].data[0].pointer;
	int type = gdk4.event_get_event_type(event);
	if (blocked.surface) {
		unblock_handlers();
	}
	bool is_guarded =
	    type >= GDK_BUTTON_PRESS && type <= GDK_KEY_RELEASE && guard_is_active(gtk4_toolkit.server);
	if (is_guarded && drops(surface, event, type)) {
		block_handlers(surface);
	} else if (type == GDK_MOTION_NOTIFY || type == GDK_ENTER_NOTIFY || type == GDK_BUTTON_RELEASE) {
		note_hovered(surface, event);
	}
	return true;
}

static int handle_show(void *hint, unsigned count, const GValue *values, void *data)
{
	static uintptr_t shown;
	void *widget = values[0].data[0].pointer;
	if (gobject_is_a(widget, "GtkWindow")) {
		g_object_set_data(widget, SHOWN, (void *)++shown);
	}
	return true;
}

bool gtk4_watch_input(void)
{
	GType surface = g_type_from_name("GdkSurface");
	GType widget = g_type_from_name("GtkWidget");
	// A class has its signals once it has had an instance.
	if (!event_signal && surface && widget && g_type_class_peek(surface) && g_type_class_peek(widget)) {
		event_signal = g_signal_lookup("event", surface);
		g_signal_add_emission_hook(event_signal, 0, handle_event, NULL, NULL);
		g_signal_add_emission_hook(g_signal_lookup("show", widget), 0, handle_show, NULL, NULL);
	}
	return event_signal != 0;
}
