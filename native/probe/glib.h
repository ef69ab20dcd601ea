#ifndef HANDS_GLIB_H
#define HANDS_GLIB_H

/* What GTK 3 and GTK 4 share: GLib's main loop, and the types and properties of GObject. */

#include "library.h"
#include "toolkit.h"

typedef size_t GType;

typedef struct GList {
	void *data;
	struct GList *next, *prev;
} GList;

typedef struct {
	GType type;
	union {
		int integer;
		void *pointer;
		double real;
	} data[2];
} GValue;

typedef struct {
	GType type;
	const char *name;
	unsigned class_size, instance_size;
} GTypeQuery;

typedef int (*GSignalEmissionHook)(void *hint, unsigned count, const GValue *values, void *data);

#define GLIB_FUNCTIONS(F)                                                                                    \
	F(void, g_free, void *)                                                                                  \
	F(void, g_list_free, GList *)                                                                            \
	F(char *, g_strjoinv, const char *, char **)                                                             \
	F(char *, g_ascii_formatd, char *, int, const char *, double)                                            \
	F(double, g_ascii_strtod, const char *, char **)                                                         \
	F(unsigned, g_unix_fd_add, int, int, int (*)(int, int, void *), void *)                                  \
	F(unsigned, g_idle_add, int (*)(void *), void *)                                                         \
	F(unsigned, g_timeout_add, unsigned, int (*)(void *), void *)                                            \
	F(int, g_source_remove, unsigned)                                                                        \
	F(GType, g_type_from_name, const char *)                                                                 \
	F(const char *, g_type_name, GType)                                                                      \
	F(GType, g_type_fundamental, GType)                                                                      \
	F(void, g_type_query, GType, GTypeQuery *)                                                               \
	F(void *, g_type_class_peek, GType)                                                                      \
	F(void *, g_type_interface_peek, void *, GType)                                                          \
	F(int, g_type_check_instance_is_a, void *, GType)                                                        \
	F(void *, g_object_ref, void *)                                                                          \
	F(void, g_object_unref, void *)                                                                          \
	F(void, g_object_weak_ref, void *, void (*)(void *, void *), void *)                                     \
	F(void *, g_object_get_data, void *, const char *)                                                       \
	F(void, g_object_set_data, void *, const char *, void *)                                                 \
	F(void, g_object_get, void *, const char *, ...)                                                         \
	F(void, g_object_get_property, void *, const char *, GValue *)                                           \
	F(void *, g_object_class_find_property, void *, const char *)                                            \
	F(GValue *, g_value_init, GValue *, GType)                                                               \
	F(void, g_value_unset, GValue *)                                                                         \
	F(int, g_value_transform, const GValue *, GValue *)                                                      \
	F(float, g_value_get_float, const GValue *)                                                              \
	F(int, g_value_get_enum, const GValue *)                                                                 \
	F(void *, g_enum_get_value, void *, int)                                                                 \
	F(unsigned, g_signal_lookup, const char *, GType)                                                        \
	F(unsigned long, g_signal_add_emission_hook, unsigned, unsigned, GSignalEmissionHook, void *, void *)    \
	F(unsigned long, g_signal_handler_find, void *, int, unsigned, unsigned, void *, void *, void *)         \
	F(int, g_signal_handler_is_connected, void *, unsigned long)                                             \
	F(void, g_signal_handler_block, void *, unsigned long)                                                   \
	F(void, g_signal_handler_unblock, void *, unsigned long)

#define DECLARE_EXTERN(...) extern DECLARE_FUNCTION(__VA_ARGS__)
GLIB_FUNCTIONS(DECLARE_EXTERN)

/* Through the handle of a library that depends on them. */
bool glib_load(void *library);

void glib_watch(struct server *server, int file);
void glib_wait_for_idle(struct server *server);

/* Does nothing, and returns false, until that class has had an object. */
bool glib_add_hook(const char *class_name, const char *signal, GSignalEmissionHook hook, void *data);

/* As `server_note_change`, for the widget and its ancestors. */
void glib_note_change(struct server *server, void *widget, enum suspicion suspicion);

/* Tells the server of each frame, and of each widget that comes, goes or gets other states. */
void glib_watch_widgets(struct server *server);

/* Frees the list. */
void glib_visit_list(GList *list, widget_visitor visit, void *data);

/* The GtkStateFlags that a node tells of: SELECTED, INSENSITIVE, INCONSISTENT, FOCUSED, VISITED and CHECKED.
 */
enum { GTK_LASTING_STATES = 1 << 2 | 1 << 3 | 1 << 4 | 1 << 5 | 1 << 10 | 1 << 11 };

bool gdk_is_modifier(unsigned keyval);

/* False for NULL. */
bool gobject_is_a(void *object, const char *class_name);
/* False for a type of 0, which is that of a class that has no objects yet. */
bool gobject_has_type(void *object, GType type);
const char *gobject_class_name(void *object);
enum property_result gobject_read_property(void *object, const char *name, bool allows_text,
                                           struct json *json, const char *key);

/* NULL in place of an id that GtkBuilder has made up for an object which has none. */
const char *gobject_given_id(const char *builder_id);

#endif
