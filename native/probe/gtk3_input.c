/* Where GTK 3 sends a press or a key, as gdkwindow.c and gtkmain.c decide it, and the handler that can drop
 * one. */
#include "gtk3.h"
#include "server.h"

enum {
	GDK_BUTTON_PRESS = 4,
	GDK_3BUTTON_PRESS = 6,
	GDK_BUTTON_RELEASE = 7,
	GDK_KEY_PRESS = 8,
	GDK_KEY_RELEASE = 9,
};
enum { GTK_WINDOW_TOPLEVEL = 0 };

typedef void (*GdkEventFunc)(void *event, void *data);
typedef void (*GDestroyNotify)(void *data);

/* What GTK, or the app in its place, has asked GDK to pass all events to. */
static struct {
	GdkEventFunc function;
	void *data;
	GDestroyNotify notify;
} handler;

static bool is_top_window(void *widget)
{
	return gobject_is_a(widget, "GtkWindow") && gtk3.window_get_window_type(widget) == GTK_WINDOW_TOPLEVEL;
}

static void *grab_for(void *widget)
{
	void *window = gtk3.widget_get_toplevel(widget);
	return gobject_is_a(window, "GtkWindow")
	           ? gtk3.window_group_get_current_grab(gtk3.window_get_group(window))
	           : NULL;
}

void *gtk3_blocker_of(void *widget)
{
	void *grab = grab_for(widget);
	void *window = grab ? gtk3.widget_get_toplevel(grab) : NULL;
	void *own = gtk3.widget_get_toplevel(widget);
	return window != own && is_top_window(window) && is_top_window(own) ? window : NULL;
}

static void *ancestor_of_class(void *widget, const char *class_name)
{
	while (widget && !gobject_is_a(widget, class_name)) {
		widget = gtk3.widget_get_parent(widget);
	}
	return widget;
}

/* Menus pass a press on to each other, and so does a popover to one that it has opened. */
static void *grab_in_the_way(void *widget)
{
	void *grab = grab_for(widget);
	bool is_chained = (gobject_is_a(grab, "GtkMenuShell") && ancestor_of_class(widget, "GtkMenuShell")) ||
	                  ancestor_of_class(widget, "GtkPopover");
	return !grab || is_chained || gtk3_is_within(widget, grab) || gtk3_is_within(grab, widget) ? NULL : grab;
}

/* The innermost GdkWindow that takes input at a point of `window`. Its children are listed from the top. */
static void *window_at(void *window, struct point point)
{
	for (GList *link = gdk3.window_peek_children(window); link; link = link->next) {
		void *child = link->data;
		int x, y;
		gdk3.window_get_position(child, &x, &y);
		struct box box = {x, y, gdk3.window_get_width(child), gdk3.window_get_height(child)};
		void *found = gdk3.window_is_visible(child) && box_contains(box, point)
		                  ? window_at(child, (struct point){point.x - x, point.y - y})
		                  : NULL;
		if (found) {
			return found;
		}
	}
	return gdk3.window_get_pass_through(window) ? NULL : window;
}

static void *owner_of(void *window)
{
	void *owner = NULL;
	if (window) {
		gdk3.window_get_user_data(window, &owner);
	}
	return gobject_is_a(owner, "GtkWidget") ? owner : NULL;
}

struct drawn_search {
	void *window, *widget;
};

static void note_if_drawn(void *child, void *data)
{
	struct drawn_search *search = data;
	if (gtk3.widget_get_parent_window(child) == search->window) {
		search->widget = child;
	}
}

/* An overlay owns a GdkWindow for each child that it shows, and it is the child that a user sees. */
static void *drawn_on(void *window, void *owner)
{
	struct drawn_search search = {window, owner};
	if (gobject_is_a(owner, "GtkOverlay")) {
		gtk3.container_forall(owner, note_if_drawn, &search);
	}
	return search.widget;
}

static bool is_pass_through(void *window)
{
	while (window && !gdk3.window_get_pass_through(window)) {
		window = gdk3.window_get_effective_parent(window);
	}
	return window != NULL;
}

static struct hit judge_point(void *widget, struct point point)
{
	void *own = gtk3.widget_get_window(widget);
	void *window = window_at(gtk3_toplevel_of(own), point);
	void *owner = owner_of(window);
	// A widget that takes no input is under the GdkWindow of one that does, such as its button.
	bool is_around = owner && gtk3_is_within(widget, owner) && gdk3.window_is_input_only(window);
	int is_above_child = false;
	if (is_around && owner != widget && gobject_is_a(owner, "GtkEventBox")) {
		g_object_get(owner, "above-child", &is_above_child, NULL);
	}
	if (is_above_child) {
		return (struct hit){PASSES_THROUGH, owner};
	}
	// What is drawn off the screen gets its input from the widget that embeds it.
	bool is_embedded =
	    gdk3.window_get_toplevel(own) != gtk3_toplevel_of(own) && owner && gtk3_is_within(widget, owner);
	if (window == own || is_around || is_embedded || gtk3_is_within(owner, widget)) {
		return (struct hit){gtk3.widget_is_sensitive(widget) ? REACHES : DISABLED,
		                    .needs_release = ancestor_of_class(widget, "GtkButton") != NULL};
	}
	void *cover = drawn_on(window, owner);
	if (is_pass_through(own)) {
		return (struct hit){PASSES_THROUGH, cover};
	}
	return !cover || gtk3_is_within(widget, cover) ? (struct hit){OUTSIDE} : (struct hit){COVERED, cover};
}

/* GDK chose the receiver when it read the event, and the layout may have changed since. */
static bool has_come_to(void *source, void *widget)
{
	void *receiver = owner_of(source);
	return receiver && (gtk3_is_within(receiver, widget) || gtk3_is_within(widget, receiver));
}

struct hit gtk3_judge_press(const struct node *node, const struct input *press)
{
	void *widget = node->widget;
	if (!gtk3.widget_get_mapped(widget) || !gtk3.widget_get_window(widget)) {
		return (struct hit){GONE};
	}
	void *blocker = gtk3_blocker_of(widget);
	if (blocker) {
		return (struct hit){BLOCKED, blocker};
	}
	void *grab = grab_in_the_way(widget);
	if (grab) {
		return (struct hit){COVERED, grab};
	}
	if (!box_nearly_contains(gtk3_box(node), press->point)) {
		return (struct hit){OUTSIDE};
	}
	struct hit hit = judge_point(widget, press->point);
	if (hit.result == REACHES && press->source && !has_come_to(press->source, widget)) {
		return (struct hit){COVERED, owner_of(press->source)};
	}
	return hit;
}

struct hit gtk3_judge_release(const struct node *node, const struct input *release)
{
	struct node button = {.widget = ancestor_of_class(node->widget, "GtkButton")};
	bool has_slipped = button.widget && gtk3.widget_get_mapped(button.widget) &&
	                   owner_of(release->source) == button.widget &&
	                   !box_contains(gtk3_box(&button), release->point);
	return (struct hit){has_slipped ? OUTSIDE : REACHES};
}

struct hit gtk3_judge_key(const struct node *node, const struct input *key)
{
	void *window = gtk3.widget_get_toplevel(node->widget);
	void *blocker = gtk3_blocker_of(node->widget);
	if (!gobject_is_a(window, "GtkWindow") || blocker) {
		return (struct hit){blocker ? BLOCKED : GONE, blocker};
	}
	// A list of completions is a popup that takes the keys, and passes them on to its field.
	void *receiver = owner_of(key->source);
	if (is_top_window(receiver) && receiver != window) {
		return (struct hit){UNFOCUSED, receiver};
	}
	void *focus = gtk3.window_get_focus(window);
	return (struct hit){gtk3_is_within(focus, node->widget) ? REACHES : UNFOCUSED, focus};
}

static bool drops(void *event)
{
	int type = gdk3.event_get_event_type(event);
	struct input input = {.kind = type == GDK_KEY_PRESS ? KEY_PRESS : KEY_RELEASE,
	                      .source = gdk3.event_get_window(event)};
	unsigned keyval;
	if (type < GDK_BUTTON_PRESS || type > GDK_KEY_RELEASE || !input.source ||
	    (gdk3.event_get_keyval(event, &keyval) && gdk_is_modifier(keyval))) {
		return false;
	}
	if (type <= GDK_BUTTON_RELEASE) {
		input.kind = type <= GDK_3BUTTON_PRESS ? BUTTON_PRESS : BUTTON_RELEASE;
		gdk3.event_get_button(event, &input.button);
		input.button %= 32;
		gdk3.event_get_coords(event, &input.point.x, &input.point.y);
		input.point = gtk3_to_toplevel(input.source, input.point);
	}
	return guard_drops(gtk3_toolkit.server, &input);
}

static void handle_event(void *event, void *data)
{
	if (!guard_is_active(gtk3_toolkit.server) || !drops(event)) {
		handler.function(event, handler.data);
	}
}

/* GDK calls this as it replaces the handler, which tells the probe also of a call that has gone past it. */
static void forget_handler(void *data)
{
	if (handler.notify) {
		handler.notify(handler.data);
	}
	handler.function = NULL;
	handler.notify = NULL;
}

/* GDK has no way to ask for its handler, so the probe has to see it being set. GTK 2 has this function too.
 */
void gdk_event_handler_set(GdkEventFunc function, void *data, GDestroyNotify notify);
EXPORTED void gdk_event_handler_set(GdkEventFunc function, void *data, GDestroyNotify notify)
{
	void (*set)(GdkEventFunc, void *, GDestroyNotify) = NULL;
	void *library;
	if (!library_bind(RTLD_NEXT, __func__, &set) && (library = library_find("libgdk-3")) != NULL) {
		library_bind(library, __func__, &set);
	}
	if (!set && (library = library_find("libgdk-x11-2")) != NULL) {
		library_bind(library, __func__, &set);
	}
	if (set) {
		set(function ? handle_event : NULL, NULL, forget_handler);
		handler.function = function;
		handler.data = data;
		handler.notify = notify;
		server_start(&gtk3_toolkit);
	}
}

bool gtk3_watch_input(void)
{
	return handler.function != NULL;
}
