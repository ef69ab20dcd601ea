/* Qt Widgets: the facts of a widget, and where a press goes, as QWidgetWindow decides it. */
#include "qt.h"

enum { TRANSPARENT_FOR_MOUSE_EVENTS = 51, ROLE_PAGE_TAB = 0x25 };

#define WIDGET_FUNCTIONS(F)                                                                                  \
	F("_ZN12QApplication11focusWidgetEv", void *, focus_widget, void)                                        \
	F("_ZN12QApplication17activePopupWidgetEv", void *, active_popup, void)                                  \
	F("_ZNK7QWidget6windowEv", void *, window, void *)                                                       \
	F("_ZNK7QWidget7childAtERK6QPoint", void *, child_at, void *, const QPoint *)                            \
	F("_ZNK7QWidget11mapToGlobalERK6QPoint", QPoint, to_global, void *, const QPoint *)                      \
	F("_ZNK7QWidget13mapFromGlobalERK6QPoint", QPoint, from_global, void *, const QPoint *)                  \
	F("_ZNK7QWidget9frameSizeEv", QPoint, frame_size, void *)                                                \
	F("_ZNK7QWidget20testAttribute_helperEN2Qt15WidgetAttributeE", bool, has_attribute, void *, int)         \
	F("_ZNK19QAbstractScrollArea8viewportEv", void *, viewport, void *)                                      \
	F("_ZNK7QTabBar12isTabEnabledEi", bool, is_tab_enabled, void *, int)

static struct {
	WIDGET_FUNCTIONS(DECLARE_QT_FUNCTION)
} widgets;

static bool owns(void *object)
{
	static bool is_bound, is_complete = true;
	if (!qt_is_a(object, "QWidget")) {
		return false;
	}
	if (!is_bound) {
		void *library = qt_module("Widgets");
		is_bound = true;
#define BIND(symbol, result, name, ...) BIND_FUNCTION(symbol, widgets.name)
		WIDGET_FUNCTIONS(BIND)
	}
	return is_complete;
}

/* A dialog or a menu has a parent too, but does not lie in it. */
static void *parent_of(void *widget)
{
	return widgets.window(widget) == widget ? NULL : qt_parent(widget);
}

static void visit_children(void *widget, void (*visit)(void *child, void *data), void *data)
{
	for (int index = 0; index < qt_list_size(qt_children(widget)); index++) {
		void *child = qt_list_at(qt_children(widget), index);
		if (owns(child) && parent_of(child) && qt_boolean_property(child, "visible")) {
			visit(child, data);
		}
	}
}

static QPoint corner_of(void *widget)
{
	return widgets.to_global(widget, &(QPoint){0});
}

static struct box box_of(void *widget)
{
	QPoint corner = corner_of(widget), size = widgets.frame_size(widget);
	return (struct box){corner.x, corner.y, size.x, size.y};
}

static void write_unlisted(void *child, void *list)
{
	qt_write_path(child, list, NULL);
}

static void write_header_widgets(void *child, void *list)
{
	if (qt_is_a(child, "QHeaderView")) {
		visit_children(widgets.viewport(child), write_unlisted, list);
	}
}

/* Its later children lie over its earlier ones. */
static int stacking_index(void *widget)
{
	const QValue *siblings = qt_children(qt_parent(widget));
	int index = 0;
	while (index < qt_list_size(siblings) && qt_list_at(siblings, index) != widget) {
		index++;
	}
	return index;
}

static void describe_part(const struct node *node, struct json *facts)
{
	void *widget = node->widget;
	if (qt_is_a(widget, "QAbstractItemView")) {
		qt_describe_item(node, corner_of(widgets.viewport(widget)), facts);
	} else if (qt_is_a(widget, "QTabBar") && qt_accessible_role(node->accessible) == ROLE_PAGE_TAB) {
		json_boolean(facts, "isEnabled",
		             widgets.is_tab_enabled(widget, qt_index_in_parent(node->accessible)));
	}
}

static void describe(const struct node *node, struct json *facts)
{
	void *widget = node->widget;
	if (node->is_part) {
		describe_part(node, facts);
		return;
	}
	json_boolean(facts, "isMapped", qt_boolean_property(widget, "visible"));
	json_boolean(facts, "isEnabled", qt_boolean_property(widget, "enabled"));
	json_boolean(facts, "hasFocus", widgets.focus_widget() == widget);
	json_box(facts, "box", qt_node_box(node));
	if (!parent_of(widget)) {
		json_boolean(facts, "isModal", qt_boolean_property(widget, "modal"));
	}
	if (qt_is_a(widget, "QMdiSubWindow") && qt_parent(widget)) {
		json_integer(facts, "stackingIndex", stacking_index(widget));
	}
	if (qt_is_a(widget, "QAbstractItemView")) {
		json_open(facts, "unlisted", '[');
		visit_children(widgets.viewport(widget), write_unlisted, facts);
		visit_children(widget, write_header_widgets, facts);
		json_close(facts, ']');
	}
}

static bool is_transparent(void *widget, void *below)
{
	while (widget && widget != below && !widgets.has_attribute(widget, TRANSPARENT_FOR_MOUSE_EVENTS)) {
		widget = parent_of(widget);
	}
	return widget && widget != below;
}

static int floor_of(double number)
{
	return (int)number - (number < (int)number);
}

static struct hit judge_press(const struct node *node, const struct input *press)
{
	void *widget = node->widget;
	void *window = widgets.window(widget);
	void *popup = widgets.active_popup();
	if (!qt_boolean_property(widget, "visible")) {
		return (struct hit){GONE};
	}
	// Menus pass a press on to each other, and to their bar.
	if (popup && popup != window && !qt_is_a(widget, "QMenu") && !qt_is_a(widget, "QMenuBar")) {
		return (struct hit){COVERED, popup};
	}
	if (!box_nearly_contains(qt_node_box(node), press->point)) {
		return (struct hit){OUTSIDE};
	}
	QPoint point = widgets.from_global(window, &(QPoint){floor_of(press->point.x), floor_of(press->point.y)});
	void *receiver = widgets.child_at(window, &point);
	receiver = receiver ? receiver : window;
	// The buttons that scroll a bar lie over its tabs or its menus.
	if (node->is_part && qt_is_a(receiver, "QToolButton") && qt_parent(receiver) == widget) {
		return (struct hit){COVERED, receiver};
	}
	bool is_around = qt_is_within(widget, receiver);
	if (qt_is_within(receiver, widget) || (is_around && is_transparent(widget, receiver))) {
		return (struct hit){qt_boolean_property(widget, "enabled") ? REACHES : DISABLED,
		                    .needs_release = qt_is_a(widget, "QAbstractButton")};
	}
	if (is_around) {
		return (struct hit){OUTSIDE};
	}
	return (struct hit){is_transparent(widget, NULL) ? PASSES_THROUGH : COVERED, receiver};
}

static struct hit judge_release(const struct node *node, const struct input *release)
{
	bool has_slipped = qt_boolean_property(node->widget, "visible") && !widgets.active_popup() &&
	                   !box_contains(qt_node_box(node), release->point);
	return (struct hit){has_slipped ? OUTSIDE : REACHES};
}

static bool has_focus_within(void *widget)
{
	return qt_is_within(widgets.focus_widget(), widget);
}

const struct qt_library qt_widgets = {
    .owns = owns,
    .parent = parent_of,
    .visit_children = visit_children,
    .box = box_of,
    .describe = describe,
    .judge_press = judge_press,
    .judge_release = judge_release,
    .has_focus_within = has_focus_within,
};
