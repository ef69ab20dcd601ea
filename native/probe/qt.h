#ifndef HANDS_QT_H
#define HANDS_QT_H

/*
 * Qt 5 and Qt 6, called through the Itanium C++ ABI. The layouts here are those that Qt's inline functions
 * rely on, and which it therefore keeps for a whole major version. Points are Qt's global coordinates.
 */

#include "library.h"
#include "toolkit.h"

/*
 * Holds a QString, QByteArray, QList, QVariant or QMetaProperty. C returns a struct of this size as C++
 * returns those: in memory that the caller supplies.
 */
typedef struct {
	void *words[16];
} QValue;

typedef struct {
	int x, y;
} QPoint;

/* The last two are inside it. */
typedef struct {
	int left, top, right, bottom;
} QRect;

typedef struct {
	void *words[2];
} QMetaEnum;

/* What a QPointer shares with its object. `strong` becomes 0 as the object is destroyed. */
struct lifetime {
	_Atomic int weak, strong;
};

/* Each with its mangled name. */
#define QT_FUNCTIONS(F)                                                                                      \
	F("qVersion", const char *, version, void)                                                               \
	F("_ZN9QInternal16registerCallbackENS_8CallbackEPFbPPvE", bool, register_callback, int,                  \
	  bool (*)(void **))                                                                                     \
	F("_ZN16QCoreApplication10startingUpEv", bool, is_starting_up, void)                                     \
	F("_ZN15QSocketNotifierC1ExNS_4TypeEP7QObject", void, make_notifier, void *, long long, int, void *)     \
	F("_ZN15QSocketNotifier10setEnabledEb", void, enable_notifier, void *, bool)                             \
	F("_ZN7QObject10startTimerEiN2Qt9TimerTypeE", int, start_timer, void *, int, int)                        \
	F("_ZN7QObject9killTimerEi", void, kill_timer, void *, int)                                              \
	F("_ZNK7QObject8propertyEPKc", QValue, property, void *, const char *)                                   \
	F("_ZNK7QObject10objectNameEv", QValue, object_name, void *)                                             \
	F("_ZNK7QObject9receiversEPKc", int, receivers, void *, const char *)                                    \
	F("_ZN15QtSharedPointer20ExternalRefCountData9getAndRefEPK7QObject", struct lifetime *, watch_lifetime,  \
	  void *)                                                                                                \
	F("_ZNK11QMetaObject9classNameEv", const char *, class_name, void *)                                     \
	F("_ZNK11QMetaObject15indexOfPropertyEPKc", int, index_of_property, void *, const char *)                \
	F("_ZNK11QMetaObject8propertyEi", QValue, meta_property, void *, int)                                    \
	F("_ZNK13QMetaProperty10isEnumTypeEv", bool, is_enum, QValue *)                                          \
	F("_ZNK13QMetaProperty10enumeratorEv", QMetaEnum, enumerator, QValue *)                                  \
	F("_ZNK9QMetaEnum6isFlagEv", bool, is_flag, QMetaEnum *)                                                 \
	F("_ZNK9QMetaEnum10valueToKeyEi", const char *, value_to_key, QMetaEnum *, int)                          \
	F("_ZNK9QMetaEnum11valueToKeysEi", QValue, value_to_keys, QMetaEnum *, int)                              \
	F("_ZNK8QVariant8typeNameEv", const char *, type_name, QValue *)                                         \
	F("_ZNK8QVariant8toStringEv", QValue, to_string, QValue *)                                               \
	F("_ZNK8QVariant6toBoolEv", bool, to_bool, QValue *)                                                     \
	F("_ZNK8QVariant5toIntEPb", int, to_int, QValue *, bool *)                                               \
	F("_ZN8QVariantD1Ev", void, destroy_variant, QValue *)                                                   \
	F("_ZN7QString13toUtf8_helperERKS_", QValue, to_utf8, QValue *)                                          \
	F("_ZN11QAccessible19accessibleInterfaceEj", void *, accessible_by_id, unsigned)                         \
	F("_ZN11QAccessible24queryAccessibleInterfaceEP7QObject", void *, accessible_of, void *)                 \
	F("_ZN11QAccessible8uniqueIdEP20QAccessibleInterface", unsigned, id_of_accessible, void *)               \
	F("_ZN15QGuiApplication11focusObjectEv", void *, focus_object, void)                                     \
	F("_ZNK22QGuiApplicationPrivate15isWindowBlockedEP7QWindowPS1_", bool, is_blocked, void *, void *,       \
	  void **)                                                                                               \
	F("_ZN22QWindowSystemInterface24windowSystemEventsQueuedEv", int, queued_events, void)                   \
	F("_ZN15QGuiApplication15topLevelWindowsEv", QValue, top_level_windows, void)                            \
	F("_ZNK7QWindow5winIdEv", uintptr_t, window_id, void *)                                                  \
	F("_ZNK7QWindow6handleEv", void *, platform_window, void *)                                              \
	F("_ZNK7QWindow4typeEv", int, window_type, void *)                                                       \
	F("_ZNK7QWindow12isAncestorOfEPKS_NS_12AncestorModeE", bool, is_ancestor_window, void *, void *, int)

#define DECLARE_QT_FUNCTION(symbol, ...) DECLARE_FUNCTION(__VA_ARGS__)

extern struct qt_functions {
	int major;
	QT_FUNCTIONS(DECLARE_QT_FUNCTION)
} qt;

/* Calls the virtual function in that slot of an object's table, which has that type. */
#define CALL_VIRTUAL(type, object, slot, ...) ((type)(*(void ***)(object))[slot])((object), ##__VA_ARGS__)

/* The slots of QAccessibleInterface. */
enum {
	IS_VALID = 2,
	OBJECT = 3,
	WINDOW = 4,
	PARENT = 8,
	CHILD_COUNT = 10,
	INDEX_OF_CHILD = 11,
	TEXT = 12,
	RECT = 14,
	ROLE = 15,
	STATE = 16,
	INTERFACE_CAST = 20
};

/* From QAccessible::Text. */
enum { TEXT_OF_NAME, TEXT_OF_DESCRIPTION, TEXT_OF_VALUE };

/* From qt_values.c. */

/* A handle of a module such as "Gui", in the major version that is in use, or NULL. */
void *qt_module(const char *name);
/* The slot in which a class's table has that function, or -1. Both are given by their symbols. */
int qt_virtual_slot(void *library, const char *table, const char *function);

/* False for NULL. */
bool qt_is_a(void *object, const char *class_name);
const char *qt_class_name(void *object);
void *qt_parent(void *object);
/* The list belongs to the object. */
const QValue *qt_children(void *object);
bool qt_is_widget(void *object);
bool qt_awaits_deletion(void *object);

/* Of a list of pointers. */
int qt_list_size(const QValue *list);
void *qt_list_at(const QValue *list, int index);

/* Destroys a QString, a QByteArray or a list of pointers. */
void qt_release(QValue *value);
/* Writes a QString, and destroys it. */
void qt_write_string(QValue string, struct json *json, const char *key);
/* Adds a QString to a stamp, and destroys it. */
uint64_t qt_mix_string(uint64_t hash, QValue string);

struct box qt_box(QRect rect);
/* Of a variant that holds an enum or flags, whether or not their type is registered. */
int qt_enum_value(const QValue *variant);
bool qt_boolean_property(void *object, const char *name);
void *qt_object_property(void *object, const char *name);
enum property_result qt_read_property(void *object, const char *name, bool allows_text, struct json *json,
                                      const char *key);

/* From qt_stamps.c. */
extern const struct stamper qt_stamper;
/* For each event that Qt is about to deliver. */
void qt_note_event(void *receiver, int type);

/* From qt_nodes.c. */
void *qt_if_valid(void *accessible);
bool qt_find(const char *path, struct node *node);
/* As its accessible gives it. */
struct box qt_node_box(const struct node *node);
void *qt_accessible_parent(void *accessible);
int qt_accessible_role(void *accessible);
int qt_index_in_parent(void *accessible);
/* Writes nothing unless the node is a spin button of a web page, whose text Qt keeps from the bus. */
void qt_describe_page_number(const struct node *node, struct json *facts);
/* The QWindow that shows it, or NULL. */
void *qt_window_of(const struct node *node);
/* Writes its path on the bus, or a handle if it has none. */
void qt_write_path(void *object, struct json *json, const char *key);
/* Whether the app has given it an objectName. */
bool qt_is_named(void *object);

/* From qt_input.c. */
bool qt_drops_event(void *receiver, void *event, int type);
/* The modal QWindow that keeps input from the node's, if any. */
void *qt_blocker_of(const struct node *node);
struct hit qt_judge_press(const struct node *node, const struct input *press);
struct hit qt_judge_release(const struct node *node, const struct input *release);
struct hit qt_judge_key(const struct node *node, const struct input *key);

/* What Qt Widgets and Qt Quick each do in their own way. */
struct qt_library {
	/* Its functions are bound when the first of its objects is met, as an app may load it late. */
	bool (*owns)(void *object);
	void *(*parent)(void *widget);
	/* Calls back for each child that shows. */
	void (*visit_children)(void *widget, void (*visit)(void *child, void *data), void *data);
	struct box (*box)(void *widget);
	void (*describe)(const struct node *node, struct json *facts);
	struct hit (*judge_press)(const struct node *node, const struct input *press);
	struct hit (*judge_release)(const struct node *node, const struct input *release);
	bool (*has_focus_within)(void *widget);
};

extern const struct qt_library qt_widgets, qt_quick;

/* NULL for what is neither a widget nor an item. */
const struct qt_library *qt_library_of(void *object);
bool qt_is_within(void *widget, void *ancestor);

/* From qt_quick.c. */
void *qt_quick_content_of(void *window);
void *qt_quick_window_of(void *item);
/* For each item that Qt offers a press to. */
void qt_quick_note_press(void *item);
/* Whether a view keeps it, undrawn, to use it again for another row. */
bool qt_is_pooled_delegate(void *item);
/* Writes nothing unless the item lies in a delegate of a list, a table or a tree. */
void qt_describe_view_around(void *item, struct json *facts);

/* From qt_items.c. `corner` is that of the view's viewport. */
void qt_describe_item(const struct node *item, QPoint corner, struct json *facts);

#endif
