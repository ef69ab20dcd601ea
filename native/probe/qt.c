/* Qt: how it is loaded, how the probe gets into its main loop, and the facts that all its objects have. */
#include "qt.h"
#include "server.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The notify callback and isWindowBlocked are private, so each release has to be checked before it is
 * allowed. */
enum { QT5_MINOR = 15, OLDEST_QT6_MINOR = 2, NEWEST_QT6_MINOR = 11 };

enum { EVENT_NOTIFY_CALLBACK = 0, NOTIFY_OF_READ = 0, PRECISE_TIMER = 0, ECHO_NORMAL = 0 };
enum { EVENT_TIMER = 1, EVENT_SOCKET = 50 };

/* For so many turns of the main loop it is waited for Qt's queue of input to empty. */
enum { MAX_BUSY_TURNS = 50 };

struct qt_functions qt;

static struct server server;

static struct {
	pthread_t thread;
	int file;
	/* A QSocketNotifier, which works with each of Qt's event dispatchers. */
	QValue *notifier;
	/* A program may destroy its QGuiApplication and make another, which needs a notifier of its own. */
	void **application;
	struct lifetime *lifetime;
	int timer, busy_turns;
} loop;

static bool is_known_version(void)
{
	int major = 0, minor = 0;
	sscanf(qt.version(), "%d.%d", &major, &minor);
	return major == qt.major &&
	       (major == 5 ? minor == QT5_MINOR : minor >= OLDEST_QT6_MINOR && minor <= NEWEST_QT6_MINOR);
}

/* A QGuiApplication connects to its display as it is being made, and on the thread that it will run on. */
static bool load(void)
{
	void *library = NULL;
	for (int major = 6; major >= 5 && !library; major--) {
		qt.major = major;
		library = qt_module("Gui");
	}
	bool is_complete = library != NULL;
	if (!is_complete) {
		return false;
	}
#define BIND(symbol, result, name, ...) BIND_FUNCTION(symbol, qt.name)
	QT_FUNCTIONS(BIND)
	loop.application = library_variable(library, "_ZN16QCoreApplication4selfE");
	return is_complete && is_known_version() && loop.application && *loop.application && qt.is_starting_up();
}

static void wait_for_idle(void)
{
	if (!loop.timer) {
		loop.timer = qt.start_timer(loop.notifier, 0, PRECISE_TIMER);
	}
}

/* A timer of 0 ms comes after the posted events, among which are the requests for a new layout. */
static void handle_timer(void)
{
	bool is_idle = qt.queued_events() == 0;
	if (is_idle || ++loop.busy_turns == MAX_BUSY_TURNS) {
		qt.kill_timer(loop.notifier, loop.timer);
		loop.timer = loop.busy_turns = 0;
		server_finish_waits(&server, is_idle);
	}
}

static void handle_own_event(int type)
{
	if (server.pid != getpid()) {
		qt.enable_notifier(loop.notifier, false);
	} else if (type == EVENT_SOCKET) {
		server_dispatch(&server);
	} else if (type == EVENT_TIMER) {
		handle_timer();
	}
}

static void join_main_loop(void)
{
	loop.lifetime = qt.watch_lifetime(*loop.application);
	loop.notifier = calloc(1, sizeof *loop.notifier);
	if (loop.notifier) {
		qt.make_notifier(loop.notifier, loop.file, NOTIFY_OF_READ, NULL);
	}
	if (loop.notifier && loop.timer) {
		loop.timer = 0;
		wait_for_idle();
	}
}

/* Qt calls this before it delivers any event, on any thread. Its result says that the event has been dealt
 * with. */
static bool handle_event(void **arguments)
{
	if (!pthread_equal(pthread_self(), loop.thread)) {
		return false;
	}
	if ((!loop.lifetime || loop.lifetime->strong == 0) && *loop.application && !qt.is_starting_up()) {
		join_main_loop();
	}
	void *receiver = arguments[0], *event = arguments[1];
	// The type follows the table of virtual functions, and in Qt 5 a pointer.
	int type = *(unsigned short *)((void **)event + (qt.major == 5 ? 2 : 1));
	bool is_own = receiver == loop.notifier && (type == EVENT_SOCKET || type == EVENT_TIMER);
	qt_note_event(receiver, type);
	if (is_own) {
		handle_own_event(type);
	} else if (!guard_is_active(&server) || !qt_drops_event(receiver, event, type)) {
		return false;
	}
	*(bool *)arguments[2] = true;
	return true;
}

static void start(int file)
{
	loop.thread = pthread_self();
	loop.file = file;
	qt.register_callback(EVENT_NOTIFY_CALLBACK, handle_event);
}

static bool watch_input(void)
{
	return true;
}

const struct qt_library *qt_library_of(void *object)
{
	return qt_widgets.owns(object) ? &qt_widgets : qt_quick.owns(object) ? &qt_quick : NULL;
}

bool qt_is_within(void *widget, void *ancestor)
{
	const struct qt_library *library = qt_library_of(widget);
	while (library && widget && widget != ancestor) {
		widget = library->parent(widget);
	}
	return widget && widget == ancestor;
}

static void describe(const struct node *node, struct json *facts)
{
	const struct qt_library *library = qt_library_of(node->widget);
	void *subject = node->subjects[0];
	if (subject) {
		json_string(facts, "class", qt_class_name(subject));
	}
	if (subject && qt_is_named(subject)) {
		qt_write_string(qt.object_name(subject), facts, "id");
	}
	if (library) {
		library->describe(node, facts);
	}
	qt_describe_page_number(node, facts);
	if (!node->is_part && (!library || !library->parent(node->widget))) {
		void *blocker = qt_blocker_of(node);
		if (blocker) {
			qt_read_property(blocker, "title", true, facts, "blockedBy");
		} else {
			json_string(facts, "blockedBy", NULL);
		}
	}
}

static void write_member(void *child, void *list)
{
	if (qt.accessible_of(child) || qt_is_named(child)) {
		qt_write_path(child, list, NULL);
	} else {
		qt_library_of(child)->visit_children(child, write_member, list);
	}
}

static void list_named_from(void *widget, void *list)
{
	const struct qt_library *library = qt_library_of(widget);
	if (qt_is_named(widget)) {
		json_open(list, NULL, '{');
		qt_write_path(widget, list, "path");
		json_open(list, "above", '[');
		for (void *above = widget; (above = library->parent(above));) {
			if (qt.accessible_of(above) || qt_is_named(above)) {
				qt_write_path(above, list, NULL);
			}
		}
		json_close(list, ']');
		json_open(list, "members", '[');
		library->visit_children(widget, write_member, list);
		json_close(list, ']');
		json_close(list, '}');
	}
	library->visit_children(widget, list_named_from, list);
	void *content = qt_is_a(widget, "QQuickWidget") ? qt_quick_content_of(widget) : NULL;
	if (content) {
		list_named_from(content, list);
	}
}

static void list_named(const struct node *window, struct json *list)
{
	void *top = qt_library_of(window->widget) ? window->widget : qt_quick_content_of(window->widget);
	if (top) {
		qt_library_of(top)->visit_children(top, list_named_from, list);
	}
}

static void look_for_password(void *widget, void *is_found)
{
	if (qt_is_a(widget, "QQuickTextInput") || qt_is_a(widget, "QLineEdit")) {
		QValue mode = qt.property(widget, "echoMode");
		*(bool *)is_found |= qt_enum_value(&mode) != ECHO_NORMAL;
		qt.destroy_variant(&mode);
	}
	qt_library_of(widget)->visit_children(widget, look_for_password, is_found);
}

/* A plain TextInput has no node, and the item around it may have an alias of its text. */
static bool holds_password(void *widget)
{
	bool is_found = false;
	if (qt_library_of(widget)) {
		look_for_password(widget, &is_found);
	}
	return is_found;
}

static void describe_obstacle(const struct node *node, void *obstacle, struct json *json)
{
	const struct qt_library *library = qt_library_of(obstacle);
	json_string(json, "class", qt_class_name(obstacle));
	json_open(json, "paths", '[');
	for (void *each = obstacle; each && !qt_is_within(node->widget, each);
	     each = library ? library->parent(each) : NULL) {
		if (qt.accessible_of(each)) {
			qt_write_path(each, json, NULL);
		}
	}
	json_close(json, ']');
	if (!library) {
		qt_read_property(obstacle, "title", true, json, "title");
	}
}

const struct toolkit qt_toolkit = {
    .name = "qt",
    .server = &server,
    .stamper = &qt_stamper,
    .load = load,
    .start = start,
    .watch_input = watch_input,
    .wait_for_idle = wait_for_idle,
    .find = qt_find,
    .describe = describe,
    .list_named = list_named,
    .holds_password = holds_password,
    .is_a = qt_is_a,
    .read_property = qt_read_property,
    .judge_press = qt_judge_press,
    .judge_release = qt_judge_release,
    .judge_key = qt_judge_key,
    .describe_obstacle = describe_obstacle,
};
