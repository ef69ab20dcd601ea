/* The items of a list, a table or a tree: what their model says of them, and where their check boxes are. */
#include "qt.h"

enum { ROLE_CELL = 0x1D, ROLE_LIST_ITEM = 0x22, ROLE_TREE_ITEM = 0x24 };
enum { ITEM_IS_USER_CHECKABLE = 16, ITEM_IS_ENABLED = 32, CHECK_STATE_ROLE = 10 };

enum { SE_ITEM_VIEW_ITEM_CHECK_INDICATOR = 23 };

typedef struct {
	int row, column;
	void *id, *model;
} QModelIndex;

/* The start of a QStyleOptionViewItem, and more room than the rest of one takes. */
typedef struct {
	int version, type, state, direction;
	QRect rect;
	void *rest[64];
} QStyleOption;

#define ITEM_FUNCTIONS(F)                                                                                    \
	F("_ZNK7QWidget5styleEv", void *, style, void *)                                                         \
	F("_ZN20QStyleOptionViewItemC1Ev", void, make_option, QStyleOption *)                                    \
	F("_ZN19QStyledItemDelegateC1EP7QObject", void, make_delegate, void *, void *)                           \
	F("_ZNK19QStyledItemDelegate15initStyleOptionEP20QStyleOptionViewItemRK11QModelIndex", void,             \
	  fill_option, void *, QStyleOption *, const QModelIndex *)

static struct {
	ITEM_FUNCTIONS(DECLARE_QT_FUNCTION)
	/* The slots of virtual functions. */
	int index_at, visual_rect, flags, data, element_rect;
} items;

static bool load(void)
{
	static bool is_bound, is_complete = true;
	if (is_bound) {
		return is_complete;
	}
	void *library = qt_module("Widgets");
	is_bound = true;
#define BIND(symbol, result, name, ...) BIND_FUNCTION(symbol, items.name)
	ITEM_FUNCTIONS(BIND)
	const char *view = "_ZTV10QTableView", *model = "_ZTV19QAbstractProxyModel";
	items.index_at = qt_virtual_slot(library, view, "_ZNK10QTableView7indexAtERK6QPoint");
	items.visual_rect = qt_virtual_slot(library, view, "_ZNK10QTableView10visualRectERK11QModelIndex");
	items.flags = qt_virtual_slot(library, model, "_ZNK19QAbstractProxyModel5flagsERK11QModelIndex");
	items.data = qt_virtual_slot(library, model, "_ZNK19QAbstractProxyModel4dataERK11QModelIndexi");
	items.element_rect =
	    qt_virtual_slot(library, "_ZTV12QCommonStyle",
	                    "_ZNK12QCommonStyle14subElementRectEN6QStyle10SubElementEPK12QStyleOptionPK7QWidget");
	is_complete &= items.index_at >= 0 && items.visual_rect >= 0 && items.flags >= 0 && items.data >= 0 &&
	               items.element_rect >= 0;
	return is_complete;
}

/* Asks the style as QStyledItemDelegate does for a click. Only C++ can destroy an option, so one serves for
 * all. */
static QRect check_box_of(void *view, const QModelIndex *index, QRect rect)
{
	static QStyleOption option;
	static QValue delegate;
	if (option.version == 0) {
		items.make_option(&option);
		items.make_delegate(&delegate, NULL);
	}
	QValue direction = qt.property(view, "layoutDirection");
	option.direction = qt_enum_value(&direction);
	qt.destroy_variant(&direction);
	option.rect = rect;
	items.fill_option(&delegate, &option, index);
	return CALL_VIRTUAL(QRect(*)(void *, int, QStyleOption *, void *), items.style(view), items.element_rect,
	                    SE_ITEM_VIEW_ITEM_CHECK_INDICATOR, &option, view);
}

static void describe_check(void *view, const QModelIndex *index, QRect rect, QPoint corner, int flags,
                           struct json *facts)
{
	QValue state = CALL_VIRTUAL(QValue(*)(void *, const QModelIndex *, int), index->model, items.data, index,
	                            CHECK_STATE_ROLE);
	if (qt.type_name(&state)) {
		json_integer(facts, "checkState", qt.to_int(&state, NULL));
		struct box box = qt_box(check_box_of(view, index, rect));
		if (flags & ITEM_IS_USER_CHECKABLE && !box_is_empty(box)) {
			json_box(facts, "checkBox",
			         (struct box){box.x + corner.x, box.y + corner.y, box.width, box.height});
		}
	} else {
		json_string(facts, "checkState", NULL);
	}
	qt.destroy_variant(&state);
}

/* An accessible keeps its index to itself, so the view is asked for the item that lies in the same place. */
void qt_describe_item(const struct node *item, QPoint corner, struct json *facts)
{
	int role = qt_accessible_role(item->accessible);
	if ((role != ROLE_CELL && role != ROLE_LIST_ITEM && role != ROLE_TREE_ITEM) || !load()) {
		return;
	}
	void *view = item->widget;
	struct box box = qt_node_box(item);
	if (box_is_empty(box)) {
		return;
	}
	QPoint middle = {box.x - corner.x + box.width / 2, box.y - corner.y + box.height / 2};
	QModelIndex index = CALL_VIRTUAL(QModelIndex(*)(void *, const QPoint *), view, items.index_at, &middle);
	if (!index.model || index.row < 0 || index.column < 0) {
		return;
	}
	QRect rect = CALL_VIRTUAL(QRect(*)(void *, const QModelIndex *), view, items.visual_rect, &index);
	if (rect.left + corner.x != box.x || rect.top + corner.y != box.y) {
		return;
	}
	int flags = CALL_VIRTUAL(int (*)(void *, const QModelIndex *), index.model, items.flags, &index);
	json_boolean(facts, "isEnabled", flags & ITEM_IS_ENABLED);
	describe_check(view, &index, rect, corner, flags, facts);
}
