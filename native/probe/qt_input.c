/* Reads the events that Qt passes to its windows, before any widget or item gets them, and judges them. */
#include "qt.h"
#include "server.h"

enum {
	EVENT_BUTTON_PRESS = 2,
	EVENT_BUTTON_RELEASE = 3,
	EVENT_DOUBLE_CLICK = 4,
	EVENT_KEY_PRESS = 6,
	EVENT_KEY_RELEASE = 7,
	EVENT_SHORTCUT_OVERRIDE = 51,
	EVENT_SHORTCUT = 117,
};
enum { KEY_SHIFT = 0x01000020, KEY_ALT = 0x01000023, KEY_ALT_GR = 0x01001103 };
enum { WINDOW_TYPE_POPUP = 9, EXCLUDE_TRANSIENTS = 0 };

struct qt5_event {
	void *table, *data;
	unsigned short type, posted : 1, spontaneous : 1, accepted : 1;
	int modifiers;
	unsigned long timestamp;
	union {
		struct {
			struct point local, in_window, global;
		} mouse;
		struct {
			void *text;
			int code;
		} key;
	};
};

struct qt6_event {
	void *table;
	unsigned short type;
	bool posted, spontaneous, accepted;
	void *device;
	unsigned long long timestamp;
	int modifiers, reserved;
	struct {
		void *text[3];
		int code;
	} key;
};

static bool global_position(void *event, struct point *point)
{
	static void *(*point_of)(void *event, long long index);
	static struct point (*position_of)(void *point);
	if (qt.major == 5) {
		*point = ((struct qt5_event *)event)->mouse.global;
		return true;
	}
	if (!position_of &&
	    !(library_bind(qt_module("Gui"), "_ZN13QPointerEvent5pointEx", &point_of) &&
	      library_bind(qt_module("Gui"), "_ZNK11QEventPoint14globalPositionEv", &position_of))) {
		return false;
	}
	*point = position_of(point_of(event, 0));
	return true;
}

/* An app may send events to its own windows. */
static bool is_from_display(void *event)
{
	return qt.major == 5 ? ((struct qt5_event *)event)->spontaneous
	                     : ((struct qt6_event *)event)->spontaneous;
}

static void accept_event(void *event)
{
	if (qt.major == 5) {
		((struct qt5_event *)event)->accepted = true;
	} else {
		((struct qt6_event *)event)->accepted = true;
	}
}

static bool drops_button(void *receiver, void *event, int type)
{
	if (type == EVENT_BUTTON_PRESS && qt_quick.owns(receiver)) {
		qt_quick_note_press(receiver);
	}
	// hands holds one button at a time, so they need not be told apart.
	struct input input = {.kind = type == EVENT_BUTTON_RELEASE ? BUTTON_RELEASE : BUTTON_PRESS,
	                      .source = receiver};
	return is_from_display(event) && qt_is_a(receiver, "QWindow") && global_position(event, &input.point) &&
	       guard_drops(qt_toolkit.server, &input);
}

/*
 * A key first comes to its window as a ShortcutOverride, and unless that is accepted, a shortcut may take it.
 * The accessibility bridge then holds it back while it asks the registry, and posts it to the window anew.
 */
static bool drops_key(void *receiver, void *event, int type)
{
	int code = qt.major == 5 ? ((struct qt5_event *)event)->key.code : ((struct qt6_event *)event)->key.code;
	bool is_window = qt_is_a(receiver, "QWindow");
	if ((code >= KEY_SHIFT && code <= KEY_ALT) || code == KEY_ALT_GR ||
	    (!is_window && !qt_library_of(receiver))) {
		return false;
	}
	struct input input = {.kind = type == EVENT_KEY_RELEASE ? KEY_RELEASE : KEY_PRESS,
	                      .source = is_window ? receiver : NULL,
	                      .is_tentative =
	                          type == EVENT_SHORTCUT_OVERRIDE || (is_window && is_from_display(event))};
	return guard_drops(qt_toolkit.server, &input);
}

bool qt_drops_event(void *receiver, void *event, int type)
{
	bool is_dropped = false;
	if (type == EVENT_SHORTCUT) {
		guard_note_shortcut(qt_toolkit.server);
	} else if (type >= EVENT_BUTTON_PRESS && type <= EVENT_DOUBLE_CLICK) {
		is_dropped = drops_button(receiver, event, type);
	} else if (type == EVENT_SHORTCUT_OVERRIDE || type == EVENT_KEY_PRESS || type == EVENT_KEY_RELEASE) {
		is_dropped = drops_key(receiver, event, type);
	}
	if (is_dropped) {
		accept_event(event);
	}
	return is_dropped;
}

void *qt_blocker_of(const struct node *node)
{
	static void **application, **widget_application;
	static bool (*is_blocked_among_widgets)(void *application, void *window, void **blocker);
	void *widgets = !widget_application && qt_widgets.owns(node->widget) ? qt_module("Widgets") : NULL;
	if (widgets) {
		// Before 6.5, a QApplication overrides the function.
		widget_application = library_variable(widgets, "_ZN19QApplicationPrivate4selfE");
		library_bind(widgets, "_ZNK19QApplicationPrivate15isWindowBlockedEP7QWindowPS1_",
		             &is_blocked_among_widgets);
	}
	if (!application) {
		application = library_variable(qt_module("Gui"), "_ZN22QGuiApplicationPrivate4selfE");
	}
	void *window = qt_window_of(node);
	void *blocker = NULL;
	if (window && qt.platform_window(window) && application && *application) {
		bool has_widgets = is_blocked_among_widgets && widget_application && *widget_application;
		(has_widgets ? is_blocked_among_widgets : qt.is_blocked)(*application, window, &blocker);
	}
	// A popup takes all input for as long as it shows.
	return blocker && qt.window_type(window) != WINDOW_TYPE_POPUP ? blocker : NULL;
}

/* A popup gets the presses of all windows, and what is drawn off the screen those of the window that shows
 * it. */
static bool may_come_from(void *source, void *window)
{
	return !source || !window || source == window || !qt.platform_window(window) ||
	       qt.window_type(source) == WINDOW_TYPE_POPUP || qt.window_type(window) == WINDOW_TYPE_POPUP ||
	       qt.is_ancestor_window(window, source, EXCLUDE_TRANSIENTS) ||
	       qt.is_ancestor_window(source, window, EXCLUDE_TRANSIENTS);
}

/* The QQuickWidget that shows an item, if one does. */
static struct node host_widget_of(void *item)
{
	QValue (*all_widgets)(void);
	struct node host = {0};
	void *window = qt_quick_window_of(item);
	void *library = window && !qt.platform_window(window) ? qt_module("Widgets") : NULL;
	if (!library || !library_bind(library, "_ZN12QApplication10allWidgetsEv", &all_widgets)) {
		return host;
	}
	QValue widgets = all_widgets();
	for (int index = 0; index < qt_list_size(&widgets); index++) {
		void *widget = qt_list_at(&widgets, index);
		if (qt_is_a(widget, "QQuickWidget") && qt_widgets.owns(widget) &&
		    qt_quick_content_of(widget) == qt_quick_content_of(window)) {
			host.widget = widget;
		}
	}
	qt_release(&widgets);
	return host;
}

struct hit qt_judge_press(const struct node *node, const struct input *press)
{
	const struct qt_library *library = qt_library_of(node->widget);
	void *blocker = qt_blocker_of(node);
	if (blocker) {
		return (struct hit){BLOCKED, blocker};
	}
	if (!may_come_from(press->source, qt_window_of(node))) {
		return (struct hit){COVERED, press->source};
	}
	struct node host = library == &qt_quick ? host_widget_of(node->widget) : (struct node){0};
	struct hit on_host = host.widget ? qt_judge_press(&host, press) : (struct hit){REACHES};
	if (on_host.result != REACHES) {
		return on_host;
	}
	return library ? library->judge_press(node, press) : (struct hit){REACHES};
}

struct hit qt_judge_release(const struct node *node, const struct input *release)
{
	const struct qt_library *library = qt_library_of(node->widget);
	return library ? library->judge_release(node, release) : (struct hit){REACHES};
}

struct hit qt_judge_key(const struct node *node, const struct input *key)
{
	const struct qt_library *library = qt_library_of(node->widget);
	void *blocker = qt_blocker_of(node);
	if (blocker) {
		return (struct hit){BLOCKED, blocker};
	}
	if (!may_come_from(key->source, qt_window_of(node))) {
		return (struct hit){UNFOCUSED, key->source};
	}
	return !library || library->has_focus_within(node->widget) ? (struct hit){REACHES}
	                                                           : (struct hit){UNFOCUSED, qt.focus_object()};
}
