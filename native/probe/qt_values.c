/* Reads Qt's objects, strings, lists and variants. */
#include "qt.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first two virtual functions of QObject. */
enum { META_OBJECT = 0, META_CAST = 1 };

/* No table that the probe looks into is longer. */
enum { MAX_SLOTS = 160 };

/* QObjectData, which the second word of a QObject points to. */
struct object_data {
	void *table, *object, *parent;
	QValue children;
};

struct qt5_array {
	int references, size;
	unsigned capacity;
	ptrdiff_t offset;
};

struct qt5_list {
	int references, capacity, begin, end;
	void *elements[];
};

void *qt_module(const char *name)
{
	char file[48];
	snprintf(file, sizeof file, "libQt%d%s.so", qt.major, name);
	return library_find(file);
}

int qt_virtual_slot(void *library, const char *table, const char *function)
{
	void **start, *wanted;
	if (!library_bind(library, table, &start) || !library_bind(library, function, &wanted)) {
		return -1;
	}
	// An object points past the first two words, which tell its type.
	for (int slot = 0; slot < MAX_SLOTS; slot++) {
		if (start[slot + 2] == wanted) {
			return slot;
		}
	}
	return -1;
}

bool qt_is_a(void *object, const char *class_name)
{
	return object && CALL_VIRTUAL(void *(*)(void *, const char *), object, META_CAST, class_name);
}

static void *meta_object(void *object)
{
	return CALL_VIRTUAL(void *(*)(void *), object, META_OBJECT);
}

const char *qt_class_name(void *object)
{
	return qt.class_name(meta_object(object));
}

void *qt_parent(void *object)
{
	return ((struct object_data **)object)[1]->parent;
}

const QValue *qt_children(void *object)
{
	return &((struct object_data **)object)[1]->children;
}

/* QObjectData's flags follow its list of children. The first is isWidget, and the eighth deleteLaterCalled.
 */
static unsigned flags_of(void *object)
{
	return *(const unsigned char *)&qt_children(object)->words[qt.major == 5 ? 1 : 3];
}

bool qt_is_widget(void *object)
{
	return flags_of(object) & 1;
}

bool qt_awaits_deletion(void *object)
{
	return flags_of(object) & 1 << 7;
}

/* In Qt 6, a list or a string is a pointer to its header, a pointer to its elements, and its size. */
int qt_list_size(const QValue *list)
{
	const struct qt5_list *old = list->words[0];
	return qt.major == 5 ? old->end - old->begin : (int)(ptrdiff_t)list->words[2];
}

void *qt_list_at(const QValue *list, int index)
{
	const struct qt5_list *old = list->words[0];
	return qt.major == 5 ? old->elements[old->begin + index] : ((void **)list->words[1])[index];
}

/* The header starts with the count of references, which in Qt 5 is -1 for a constant, and 0 if never shared.
 */
void qt_release(QValue *value)
{
	atomic_int *references = value->words[0];
	if (references && *references != -1 && (*references == 0 || --*references == 0)) {
		free(references);
	}
}

static void write_bytes(QValue bytes, struct json *json, const char *key)
{
	const struct qt5_array *old = bytes.words[0];
	const char *text = qt.major == 5 ? (const char *)old + old->offset : bytes.words[1];
	json_string(json, key, text ? text : "");
	qt_release(&bytes);
}

void qt_write_string(QValue string, struct json *json, const char *key)
{
	write_bytes(qt.to_utf8(&string), json, key);
	qt_release(&string);
}

uint64_t qt_mix_string(uint64_t hash, QValue string)
{
	const struct qt5_array *old = string.words[0];
	const void *units = qt.major == 5 ? (const char *)old + old->offset : string.words[1];
	size_t count = qt.major == 5 ? (size_t)old->size : (size_t)string.words[2];
	hash = stamp_mix_bytes(hash, units, count * sizeof(uint16_t));
	qt_release(&string);
	return hash;
}

struct box qt_box(QRect rect)
{
	return (struct box){rect.left, rect.top, rect.right + 1.0 - rect.left, rect.bottom + 1.0 - rect.top};
}

int qt_enum_value(const QValue *variant)
{
	int value;
	memcpy(&value, variant, sizeof value);
	return value;
}

bool qt_boolean_property(void *object, const char *name)
{
	if (!object) {
		return false;
	}
	QValue variant = qt.property(object, name);
	bool value = qt.to_bool(&variant);
	qt.destroy_variant(&variant);
	return value;
}

/* A variant keeps what fits into a word in its first. */
void *qt_object_property(void *object, const char *name)
{
	QValue variant = qt.property(object, name);
	const char *type = qt.type_name(&variant);
	void *value = type && strchr(type, '*') ? variant.words[0] : NULL;
	qt.destroy_variant(&variant);
	return value;
}

static bool is_one_of(const char *type, const char *const *names)
{
	while (*names && strcmp(type, *names) != 0) {
		names++;
	}
	return *names != NULL;
}

static bool write_enum(void *object, const char *name, const QValue *variant, struct json *json,
                       const char *key)
{
	int index = qt.index_of_property(meta_object(object), name);
	QValue property = index >= 0 ? qt.meta_property(meta_object(object), index) : (QValue){0};
	if (index < 0 || !qt.is_enum(&property)) {
		return false;
	}
	int value = qt_enum_value(variant);
	QMetaEnum members = qt.enumerator(&property);
	if (qt.is_flag(&members)) {
		write_bytes(qt.value_to_keys(&members, value), json, key);
	} else if (qt.value_to_key(&members, value)) {
		json_string(json, key, qt.value_to_key(&members, value));
	} else {
		json_integer(json, key, value);
	}
	return true;
}

enum property_result qt_read_property(void *object, const char *name, bool allows_text, struct json *json,
                                      const char *key)
{
	static const char *const TEXTS[] = {"QString", "QByteArray", "QUrl", NULL};
	static const char *const OTHERS[] = {"int",       "uint",         "qlonglong", "qulonglong", "double",
	                                     "float",     "QChar",        "QColor",    "QDate",      "QTime",
	                                     "QDateTime", "QKeySequence", "QFont",     NULL};
	QValue variant = qt.property(object, name);
	const char *type = qt.type_name(&variant);
	enum property_result result = PROPERTY_READ;
	if (!type) {
		result =
		    qt.index_of_property(meta_object(object), name) < 0 ? PROPERTY_MISSING : PROPERTY_HAS_NO_TEXT;
	} else if (strcmp(type, "bool") == 0) {
		json_boolean(json, key, qt.to_bool(&variant));
	} else if (is_one_of(type, TEXTS) && !allows_text) {
		result = PROPERTY_WITHHELD;
	} else if (!write_enum(object, name, &variant, json, key)) {
		if (is_one_of(type, TEXTS) || is_one_of(type, OTHERS)) {
			qt_write_string(qt.to_string(&variant), json, key);
		} else {
			result = PROPERTY_HAS_NO_TEXT;
		}
	}
	qt.destroy_variant(&variant);
	return result;
}
