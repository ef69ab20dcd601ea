/* The views of Qt Quick, which make a delegate for each row or cell that shows, and mostly have no node. */
#include "library.h"
#include "qt.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* Where QQuickItemPrivate keeps its flag `culled`. A mask of 0 means that it is not known. */
struct flag {
	size_t offset;
	unsigned char mask;
};

static unsigned char *private_of(void *item)
{
	return ((unsigned char **)item)[1];
}

/* The flag has no getter, and moves between versions. It is the one bit that its setter changes in a spare
 * item. */
static struct flag find_culled_flag(void)
{
	void (*construct)(void *item, void *parent), (*destruct)(void *item),
	    (*set_culled)(void *data, bool value);
	void *library = qt_module("Quick");
	if (!library_bind(library, "_ZN10QQuickItemC1EPS_", &construct) ||
	    !library_bind(library, "_ZN10QQuickItemD1Ev", &destruct) ||
	    !library_bind(library, "_ZN17QQuickItemPrivate9setCulledEb", &set_culled)) {
		return (struct flag){0};
	}
	void *item[32] = {0};
	unsigned char culled[512];
	construct(item, NULL);
	unsigned char *data = private_of(item);
	size_t size = malloc_usable_size(data) < sizeof culled ? malloc_usable_size(data) : sizeof culled;
	set_culled(data, true);
	memcpy(culled, data, size);
	set_culled(data, false);
	struct flag flag = {0};
	int changed = 0;
	for (size_t offset = 0; offset < size; offset++) {
		if (culled[offset] != data[offset]) {
			flag = (struct flag){offset, culled[offset] ^ data[offset]};
			changed += __builtin_popcount(flag.mask);
		}
	}
	destruct(item);
	return changed == 1 ? flag : (struct flag){0};
}

static bool is_culled(void *item)
{
	static struct flag flag;
	static bool was_sought;
	if (!was_sought) {
		was_sought = true;
		flag = find_culled_flag();
	}
	return private_of(item)[flag.offset] & flag.mask;
}

static void write_integer(void *object, const char *name, struct json *facts)
{
	QValue variant = qt.property(object, name);
	json_integer(facts, name, qt_enum_value(&variant));
	qt.destroy_variant(&variant);
}

/* Containers, such as a menu or a tab bar, give their view items that all exist, and no delegate. */
static bool makes_delegates(void *view)
{
	if (qt_is_a(view, "QQuickTableView")) {
		return !qt_is_a(view, "QQuickHeaderViewBase");
	}
	return qt_is_a(view, "QQuickItemView") && qt_object_property(view, "delegate");
}

static void describe_cell(void *view, void *delegate, struct json *facts)
{
	// QQmlTableInstanceModel tags each delegate with the object that has its place, and frees that first.
	void *place = qt_object_property(delegate, "_tableinstancemodel_modelItem");
	if (!place || qt_awaits_deletion(delegate)) {
		return;
	}
	json_open(facts, "cell", '{');
	write_integer(place, "row", facts);
	write_integer(place, "column", facts);
	write_integer(view, "rows", facts);
	write_integer(view, "columns", facts);
	json_boolean(facts, "isInTree", qt_is_a(view, "QQuickTreeView"));
	json_close(facts, '}');
	json_box(facts, "cellBox", qt_quick.box(delegate));
	if (qt_is_a(delegate, "QQuickTreeViewDelegate") && qt_boolean_property(delegate, "isTreeNode") &&
	    qt_boolean_property(delegate, "hasChildren")) {
		void *arrow = qt_object_property(delegate, "indicator");
		json_boolean(facts, "isExpanded", qt_boolean_property(delegate, "expanded"));
		json_box(facts, "arrowBox", qt_quick.box(arrow ? arrow : delegate));
	}
}

/* NULL unless the item is a delegate, which is a child of its view's content item. */
static void *view_of(void *item)
{
	void *content = qt_quick.parent(item), *view = content ? qt_quick.parent(content) : NULL;
	return makes_delegates(view) && qt_object_property(view, "contentItem") == content ? view : NULL;
}

/* A list also culls the rows that it has made ahead, but those it still finds at their places. */
static bool is_in_its_place(void *view, void *delegate)
{
	static void *(*item_at)(void *view, double x, double y);
	if (!item_at && !library_bind(qt_module("Quick"), "_ZNK14QQuickItemView6itemAtEdd", &item_at)) {
		return false;
	}
	struct box box = qt_quick.box(delegate), content = qt_quick.box(qt_quick.parent(delegate));
	return item_at(view, box.x + box.width / 2 - content.x, box.y + box.height / 2 - content.y) == delegate;
}

bool qt_is_pooled_delegate(void *item)
{
	void *view = view_of(item);
	if (!view || !is_culled(item)) {
		return view && qt_awaits_deletion(item);
	}
	return qt_is_a(view, "QQuickTableView") || !is_in_its_place(view, item);
}

void qt_describe_view_around(void *item, struct json *facts)
{
	void *delegate = item;
	while (delegate && !view_of(delegate)) {
		delegate = qt_quick.parent(delegate);
	}
	if (!delegate) {
		return;
	}
	void *view = view_of(delegate);
	json_open(facts, "view", '{');
	qt_write_path(view, facts, "path");
	json_boolean(facts, "isAtTop", qt_boolean_property(view, "atYBeginning"));
	json_boolean(facts, "isAtBottom", qt_boolean_property(view, "atYEnd"));
	json_boolean(facts, "isAtLeft", qt_boolean_property(view, "atXBeginning"));
	json_boolean(facts, "isAtRight", qt_boolean_property(view, "atXEnd"));
	json_close(facts, '}');
	json_box(facts, "viewBox", qt_quick.box(view));
	if (qt_is_a(view, "QQuickTableView")) {
		describe_cell(view, delegate, facts);
	}
}
