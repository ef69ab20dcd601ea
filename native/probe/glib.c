#include "glib.h"
#include "server.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* From gtype.h. */
enum {
	G_TYPE_CHAR = 3 << 2,
	G_TYPE_BOOLEAN = 5 << 2,
	G_TYPE_ENUM = 12 << 2,
	G_TYPE_FLAGS = 13 << 2,
	G_TYPE_FLOAT = 14 << 2,
	G_TYPE_DOUBLE = 15 << 2,
	G_TYPE_STRING = 16 << 2,
};

enum { G_IO_IN = 1, G_PARAM_READABLE = 1 };

/* In milliseconds. An app that animates faster than it can paint never gets to its idle callbacks. */
enum { MAX_BUSY_TIME = 50 };

typedef struct {
	void *class;
	const char *name;
	int flags;
	GType value_type;
} GParamSpec;

typedef struct {
	int value;
	const char *name, *nick;
} GEnumValue;

GLIB_FUNCTIONS(DECLARE_FUNCTION)

bool glib_load(void *library)
{
	bool is_complete = true;
#define BIND(result, name, ...) BIND_FUNCTION(#name, name)
	GLIB_FUNCTIONS(BIND)
	return is_complete;
}

static int handle_readable(int file, int condition, void *server)
{
	server_dispatch(server);
	// The app has closed the file if anything else is reported, and the main loop would then spin.
	return condition == G_IO_IN && ((struct server *)server)->pid == getpid();
}

void glib_watch(struct server *server, int file)
{
	g_unix_fd_add(file, G_IO_IN, handle_readable, server);
}

/* The sources of the wait for idleness that is under way. GTK 3 and GTK 4 cannot run in one process. */
static unsigned idle_source, timeout_source;

static int finish_wait(struct server *server, bool is_idle)
{
	g_source_remove(is_idle ? timeout_source : idle_source);
	idle_source = timeout_source = 0;
	server_finish_waits(server, is_idle);
	return false;
}

static int handle_idle(void *server)
{
	return finish_wait(server, true);
}

static int handle_timeout(void *server)
{
	return finish_wait(server, false);
}

/* Events, layout and painting all have a higher priority than an idle callback. */
void glib_wait_for_idle(struct server *server)
{
	if (!idle_source) {
		idle_source = g_idle_add(handle_idle, server);
		timeout_source = g_timeout_add(MAX_BUSY_TIME, handle_timeout, server);
	}
}

bool glib_add_hook(const char *class_name, const char *signal, GSignalEmissionHook hook, void *data)
{
	GType type = g_type_from_name(class_name);
	return type && g_type_class_peek(type) &&
	       g_signal_add_emission_hook(g_signal_lookup(signal, type), 0, hook, data, NULL);
}

/* A widget that changes its size may move all that lies around it. */
void glib_note_change(struct server *server, void *widget, enum suspicion suspicion)
{
	server_note_change(server, widget, suspicion);
	while (widget && (widget = server->toolkit->stamper->parent(widget))) {
		server_note_change(server, widget, ITS_CHILDREN);
	}
}

static int note_frame(void *hint, unsigned count, const GValue *values, void *server)
{
	server_note_change(server, NULL, UNSUSPECTED);
	return true;
}

static int note_widget(void *hint, unsigned count, const GValue *values, void *server)
{
	glib_note_change(server, values[0].data[0].pointer, ITSELF);
	return true;
}

/* It may have the address and the stamp of a widget that has gone. */
static int note_mapped(void *hint, unsigned count, const GValue *values, void *server)
{
	glib_note_change(server, values[0].data[0].pointer, SURELY_CHANGED);
	return true;
}

void glib_watch_widgets(struct server *server)
{
	static bool has_frames, has_widgets;
	has_frames = has_frames || glib_add_hook("GdkFrameClock", "after-paint", note_frame, server);
	has_widgets = has_widgets || (glib_add_hook("GtkWidget", "map", note_mapped, server) &&
	                              glib_add_hook("GtkWidget", "unmap", note_widget, server) &&
	                              glib_add_hook("GtkWidget", "show", note_widget, server) &&
	                              glib_add_hook("GtkWidget", "hide", note_widget, server) &&
	                              glib_add_hook("GtkWidget", "state-flags-changed", note_widget, server));
}

void glib_visit_list(GList *list, widget_visitor visit, void *data)
{
	for (GList *link = list; link; link = link->next) {
		visit(link->data, data);
	}
	g_list_free(list);
}

/* From Shift_L to Hyper_R, and ISO_Level3_Shift. */
bool gdk_is_modifier(unsigned keyval)
{
	return (keyval >= 0xffe1 && keyval <= 0xffee) || keyval == 0xfe03;
}

bool gobject_has_type(void *object, GType type)
{
	return type && g_type_check_instance_is_a(object, type);
}

bool gobject_is_a(void *object, const char *class_name)
{
	return object && gobject_has_type(object, g_type_from_name(class_name));
}

const char *gobject_class_name(void *object)
{
	return g_type_name(**(GType **)object);
}

const char *gobject_given_id(const char *builder_id)
{
	return builder_id && strncmp(builder_id, "___object_", strlen("___object_")) != 0 ? builder_id : NULL;
}

/* With the fewest digits that give the same number again, and with a point in any locale. */
static void write_real(double number, bool is_float, struct json *json, const char *key)
{
	char format[8], digits[40];
	for (int precision = is_float ? 6 : 15; precision <= 17; precision++) {
		snprintf(format, sizeof format, "%%.%dg", precision);
		double again = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, format, number), NULL);
		if (is_float ? (float)again == (float)number : again == number) {
			break;
		}
	}
	json_string(json, key, digits);
}

static void write_transformed(const GValue *value, struct json *json, const char *key)
{
	GValue text = {0};
	g_value_transform(value, g_value_init(&text, G_TYPE_STRING));
	json_string(json, key, text.data[0].pointer);
	g_value_unset(&text);
}

static void write_value(const GValue *value, GType kind, struct json *json, const char *key)
{
	GEnumValue *member = kind == G_TYPE_ENUM
	                         ? g_enum_get_value(g_type_class_peek(value->type), g_value_get_enum(value))
	                         : NULL;
	if (member) {
		json_string(json, key, member->nick);
	} else if (kind == G_TYPE_BOOLEAN) {
		json_boolean(json, key, value->data[0].integer);
	} else if (kind == G_TYPE_FLOAT) {
		write_real(g_value_get_float(value), true, json, key);
	} else if (kind == G_TYPE_DOUBLE) {
		write_real(value->data[0].real, false, json, key);
	} else if (kind <= G_TYPE_STRING) {
		write_transformed(value, json, key);
	} else {
		char *words = value->data[0].pointer ? g_strjoinv(" ", value->data[0].pointer) : NULL;
		json_string(json, key, words);
		g_free(words);
	}
}

enum property_result gobject_read_property(void *object, const char *name, bool allows_text,
                                           struct json *json, const char *key)
{
	GParamSpec *property = g_object_class_find_property(*(void **)object, name);
	if (!property) {
		return PROPERTY_MISSING;
	}
	GType kind = g_type_fundamental(property->value_type);
	bool is_text = kind == G_TYPE_STRING || property->value_type == g_type_from_name("GStrv");
	if (!(property->flags & G_PARAM_READABLE) ||
	    !(is_text || (kind >= G_TYPE_CHAR && kind <= G_TYPE_DOUBLE))) {
		return PROPERTY_HAS_NO_TEXT;
	}
	if (is_text && !allows_text) {
		return PROPERTY_WITHHELD;
	}
	GValue value = {0};
	g_object_get_property(object, property->name, g_value_init(&value, property->value_type));
	write_value(&value, kind, json, key);
	g_value_unset(&value);
	return PROPERTY_READ;
}
