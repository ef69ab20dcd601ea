/* What the node of a Qt widget is made from, which is all that its accessible says. Qt Quick has no stamps.
 */
#include "qt.h"
#include "server.h"

/* From QAccessible::InterfaceType, QAccessible::Role and QAccessible::State. */
enum { TEXT_INTERFACE = 0, VALUE_INTERFACE = 2, TABLE_INTERFACE = 5 };
enum { ROLE_EDITABLE_TEXT = 0x2a, ROLE_COMBO_BOX = 0x2e, ROLE_PROGRESS_BAR = 0x30 };
enum { STATE_INVISIBLE = 1 << 17 };

/* From QEvent::Type. */
enum { EVENT_SHOW = 17, EVENT_LAYOUT_REQUEST = 76 };

/* Qt tells a widget of each move and of each change of its states, in view or not, and its parent of a new
 * size hint. */
void qt_note_event(void *receiver, int type)
{
	if (!qt_is_widget(receiver)) {
		return;
	}
	// One that is shown may have the address and the stamp of a widget that has gone.
	server_note_change(qt_toolkit.server, receiver,
	                   type == EVENT_SHOW             ? SURELY_CHANGED
	                   : type == EVENT_LAYOUT_REQUEST ? ITS_CHILDREN
	                                                  : ITSELF);
	while ((receiver = qt_parent(receiver))) {
		server_note_change(qt_toolkit.server, receiver, ITSELF);
	}
}

static bool is_shown(void *widget)
{
	return qt_boolean_property(widget, "visible");
}

/* QApplication::topLevelWidgets would go through all the widgets. */
static void visit_windows(widget_visitor visit, void *data)
{
	static void *(*widget_with_id)(uintptr_t id);
	void *library = widget_with_id ? NULL : qt_module("Widgets");
	if (library) {
		library_bind(library, "_ZN7QWidget4findEy", &widget_with_id);
	}
	QValue windows = qt.top_level_windows();
	for (int index = 0; widget_with_id && index < qt_list_size(&windows); index++) {
		void *window = qt_list_at(&windows, index);
		bool has_widget = qt_is_a(window, "QWidgetWindow") && qt.platform_window(window);
		void *widget = has_widget ? widget_with_id(qt.window_id(window)) : NULL;
		if (qt_widgets.owns(widget) && is_shown(widget) && !qt_widgets.parent(widget)) {
			visit(widget, data);
		}
	}
	qt_release(&windows);
}

static void *parent_of(void *widget)
{
	return qt_widgets.parent(widget);
}

static void visit_children(void *widget, widget_visitor visit, void *data)
{
	for (int index = 0; index < qt_list_size(qt_children(widget)); index++) {
		void *child = qt_list_at(qt_children(widget), index);
		if (qt_is_widget(child) && parent_of(child)) {
			visit(child, data);
		}
	}
}

static bool implements(void *accessible, int type)
{
	return CALL_VIRTUAL(void *(*)(void *, int), accessible, INTERFACE_CAST, type) != NULL;
}

static uint64_t mix_text(uint64_t hash, void *accessible, int kind)
{
	return qt_mix_string(hash, CALL_VIRTUAL(QValue(*)(void *, int), accessible, TEXT, kind));
}

static struct stamp stamp_of(void *widget, struct box around)
{
	void *accessible = qt_if_valid(qt.accessible_of(widget));
	if (!accessible) {
		struct box box = qt_widgets.box(widget);
		return (struct stamp){.own = stamp_mix_bytes(0, &box, sizeof box), .is_shown = true};
	}
	int role = qt_accessible_role(accessible);
	uint64_t state = CALL_VIRTUAL(uint64_t(*)(void *), accessible, STATE);
	QRect rect = CALL_VIRTUAL(QRect(*)(void *), accessible, RECT);
	uint64_t hash = stamp_mix(role, state);
	hash = stamp_mix_bytes(hash, &rect, sizeof rect);
	hash = qt_mix_string(hash, qt.object_name(widget));
	hash = mix_text(mix_text(hash, accessible, TEXT_OF_NAME), accessible, TEXT_OF_DESCRIPTION);
	if (!implements(accessible, TABLE_INTERFACE)) {
		hash = stamp_mix(hash, CALL_VIRTUAL(int (*)(void *), accessible, CHILD_COUNT));
	}
	if (implements(accessible, VALUE_INTERFACE) ||
	    (role == ROLE_EDITABLE_TEXT && qt_is_a(widget, "QLineEdit"))) {
		hash = mix_text(hash, accessible, TEXT_OF_VALUE);
	}
	return (struct stamp){.own = hash, .is_shown = !(state & STATE_INVISIBLE)};
}

static bool lies_in_shown_window(void *widget)
{
	return parent_of(widget) ? lies_in_shown_window(parent_of(widget)) : is_shown(widget);
}

static bool covers(const struct node *node)
{
	void *widget = node->widget, *accessible = node->accessible;
	if (!accessible || !qt_widgets.owns(widget) || !parent_of(widget) || qt_is_a(widget, "QMdiSubWindow")) {
		return false;
	}
	int role = qt_accessible_role(accessible);
	bool has_stamped_text = qt_is_a(widget, "QLineEdit") || qt_is_a(widget, "QAbstractSpinBox");
	return role != ROLE_COMBO_BOX && role != ROLE_PROGRESS_BAR && !qt_is_a(widget, "QAbstractItemView") &&
	       !implements(accessible, TABLE_INTERFACE) &&
	       (has_stamped_text || !implements(accessible, TEXT_INTERFACE)) && lies_in_shown_window(widget);
}

const struct stamper qt_stamper = {visit_windows, visit_children, parent_of, is_shown, stamp_of, covers};
