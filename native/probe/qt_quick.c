/* Qt Quick: the facts of an item, and where a press goes. */
#include "clip.h"
#include "qt.h"

#include <stdlib.h>

enum { LEFT_BUTTON = 1, LEFT_EDGE = 2, RIGHT_EDGE = 4 };

#define QUICK_FUNCTIONS(F)                                                                                   \
	F("_ZNK12QQuickWindow11contentItemEv", void *, content_item, void *)                                     \
	F("_ZNK10QQuickItem6windowEv", void *, window, void *)                                                   \
	F("_ZNK10QQuickItem10parentItemEv", void *, parent, void *)                                              \
	F("_ZNK10QQuickItem10childItemsEv", QValue, children, void *)                                            \
	F("_ZNK10QQuickItem9isVisibleEv", bool, is_visible, void *)                                              \
	F("_ZNK10QQuickItem9isEnabledEv", bool, is_enabled, void *)                                              \
	F("_ZNK10QQuickItem14hasActiveFocusEv", bool, has_focus, void *)                                         \
	F("_ZNK10QQuickItem4clipEv", bool, clips, void *)                                                        \
	F("_ZNK10QQuickItem1zEv", double, z, void *)                                                             \
	F("_ZNK10QQuickItem5widthEv", double, width, void *)                                                     \
	F("_ZNK10QQuickItem6heightEv", double, height, void *)                                                   \
	F("_ZNK10QQuickItem7opacityEv", double, opacity, void *)                                                 \
	F("_ZNK10QQuickItem20acceptedMouseButtonsEv", int, accepted_buttons, void *)                             \
	F("_ZNK10QQuickItem8containsERK7QPointF", bool, contains, void *, const struct point *)                  \
	F("_ZNK10QQuickItem10mapToSceneERK7QPointF", struct point, to_scene, void *, const struct point *)       \
	F("_ZNK10QQuickItem12mapFromSceneERK7QPointF", struct point, from_scene, void *, const struct point *)   \
	F("_ZNK10QQuickItem11mapToGlobalERK7QPointF", struct point, to_global, void *, const struct point *)     \
	F("_ZNK10QQuickItem14mapRectToSceneERK6QRectF", struct box, box_to_scene, void *, const struct box *)

static struct {
	QUICK_FUNCTIONS(DECLARE_QT_FUNCTION)
} quick;

/* Of the press that is being guarded. These are only compared with, as the items may be gone. */
static struct {
	void *target;
	bool has_reached_target, has_reached_other;
} offered;

static bool load(void)
{
	static bool is_bound, is_complete = true;
	if (!is_bound) {
		void *library = qt_module("Quick");
		is_bound = true;
#define BIND(symbol, result, name, ...) BIND_FUNCTION(symbol, quick.name)
		QUICK_FUNCTIONS(BIND)
	}
	return is_complete;
}

static bool owns(void *object)
{
	return qt_is_a(object, "QQuickItem") && load();
}

static void *parent_of(void *item)
{
	return quick.parent(item);
}

void *qt_quick_content_of(void *window)
{
	void *(*window_of)(void *widget);
	if (qt_is_a(window, "QQuickWidget") &&
	    library_bind(qt_module("QuickWidgets"), "_ZNK12QQuickWidget11quickWindowEv", &window_of)) {
		window = window_of(window);
	}
	return qt_is_a(window, "QQuickWindow") && load() ? quick.content_item(window) : NULL;
}

void *qt_quick_window_of(void *item)
{
	return quick.window(item);
}

static void visit_children(void *item, void (*visit)(void *child, void *data), void *data)
{
	QValue children = quick.children(item);
	for (int index = 0; index < qt_list_size(&children); index++) {
		if (quick.is_visible(qt_list_at(&children, index))) {
			visit(qt_list_at(&children, index), data);
		}
	}
	qt_release(&children);
}

/* What to add to a point of the item's scene to make it global. */
static struct point scene_offset(void *item)
{
	struct point global = quick.to_global(item, &(struct point){0});
	struct point in_scene = quick.to_scene(item, &(struct point){0});
	return (struct point){global.x - in_scene.x, global.y - in_scene.y};
}

static struct box own_box(void *item)
{
	return (struct box){0, 0, quick.width(item), quick.height(item)};
}

static struct box box_of(void *item)
{
	struct box own = own_box(item), box = quick.box_to_scene(item, &own);
	struct point offset = scene_offset(item);
	return (struct box){box.x + offset.x, box.y + offset.y, box.width, box.height};
}

/* An item that has no size is taken to be as large as its accessible says, unless it is scaled to nothing. */
static struct box box_of_node(const struct node *node)
{
	bool is_scaled_away = box_is_empty(quick.box_to_scene(node->widget, &(struct box){0, 0, 1, 1}));
	bool has_size = !node->is_part && !box_is_empty(own_box(node->widget));
	return has_size || is_scaled_away ? box_of(node->widget) : qt_node_box(node);
}

/* The pages of a SwipeView lie side by side in the content of a list, and count as visible even where none
 * of them is drawn. */
static bool is_swiped_away(void *page)
{
	void *view = page;
	for (int level = 0; view && level < 3; level++) {
		view = quick.parent(view);
	}
	if (!qt_is_a(view, "QQuickSwipeView") || qt_object_property(view, "currentItem") == page) {
		return false;
	}
	struct box shown = box_of(page);
	for (void *each = page; (each = quick.parent(each));) {
		if (quick.clips(each) || !quick.parent(each)) {
			shown = box_intersect(shown, box_of(each));
		}
	}
	return shown.width < 1 || shown.height < 1;
}

static void describe(const struct node *node, struct json *facts)
{
	void *item = node->widget;
	if (node->is_part) {
		return;
	}
	bool is_mapped = quick.window(item) && quick.is_visible(item);
	struct clip clip = {0};
	for (void *each = item; is_mapped && each; each = quick.parent(each)) {
		is_mapped = quick.opacity(each) > 0 && !is_swiped_away(each) && !qt_is_pooled_delegate(each);
		if (each != item && quick.clips(each)) {
			clip_add(&clip, box_of(each));
		}
	}
	json_boolean(facts, "isMapped", is_mapped);
	json_boolean(facts, "isEnabled", quick.is_enabled(item));
	json_boolean(facts, "hasFocus", quick.has_focus(item));
	if (is_mapped) {
		json_box(facts, "box", box_of_node(node));
		clip_write(&clip, box_of_node(node), facts);
	}
	void *row = quick.parent(item);
	while (row && !qt_is_a(row, "QQuickItemDelegate")) {
		row = quick.parent(row);
	}
	if (row) {
		qt_write_path(row, facts, "row");
	}
	qt_describe_view_around(item, facts);
	// The hit test knows which part of the window a drawer blocks.
	if (qt_is_a(item, "QQuickPopupItem") && !qt_is_a(qt_parent(item), "QQuickDrawer")) {
		json_boolean(facts, "isModal", qt_boolean_property(qt_parent(item), "modal"));
	}
}

/*
 * Whether the item is sure to keep a press for itself. One that may pass it on, such as a text with links or
 * a MouseArea with a handler for `pressed`, is found out by what Qt then does.
 */
static bool takes_presses(void *item)
{
	if (!quick.is_enabled(item) || !(quick.accepted_buttons(item) & LEFT_BUTTON)) {
		return false;
	}
	if (qt_is_a(item, "QQuickMouseArea")) {
		return qt_boolean_property(item, "enabled") &&
		       !qt_boolean_property(item, "propagateComposedEvents") &&
		       qt.receivers(item, "2pressed(QQuickMouseEvent*)") == 0;
	}
	if (qt_is_a(item, "QQuickFlickable")) {
		return qt_boolean_property(item, "interactive");
	}
	return qt_is_a(item, "QQuickAbstractButton") || qt_is_a(item, "QQuickPane") ||
	       qt_is_a(item, "QQuickSlider") || qt_is_a(item, "QQuickComboBox") ||
	       qt_is_a(item, "QQuickTextInput") || qt_is_a(item, "QQuickTextEdit");
}

/* Whether a press is offered to the item itself, which may then pass it on. */
static bool is_offered_presses(void *item)
{
	bool is_control = qt_is_a(item, "QQuickMouseArea") || qt_is_a(item, "QQuickControl");
	return takes_presses(item) ||
	       (is_control && quick.is_enabled(item) && quick.accepted_buttons(item) & LEFT_BUTTON);
}

static bool may_take_presses(void *item)
{
	const QValue *objects = qt_children(item);
	for (int index = 0; index < qt_list_size(objects); index++) {
		if (qt_is_a(qt_list_at(objects, index), "QQuickTapHandler")) {
			return true;
		}
	}
	return is_offered_presses(item);
}

/* A drawer blocks only the strip of the window along which it slides. */
static bool blocks_point(void *item, struct point local)
{
	void *popup = qt_is_a(item, "QQuickPopupItem") ? qt_parent(item) : NULL;
	if (!qt_boolean_property(popup, "modal") || !qt_is_a(popup, "QQuickDrawer")) {
		return qt_boolean_property(popup, "modal");
	}
	QValue edge = qt.property(popup, "edge");
	bool is_at_side = qt_enum_value(&edge) & (LEFT_EDGE | RIGHT_EDGE);
	qt.destroy_variant(&edge);
	return box_contains(own_box(item), (struct point){is_at_side ? 0 : local.x, is_at_side ? local.y : 0});
}

struct search {
	struct point point; // in the scene
	/* The search ends at this item. Its ancestors are passed over. */
	void *target;
	bool (*is_wanted)(void *item);
};

struct layer {
	void *item;
	double z;
	int index;
};

static int compare_from_top(const void *first, const void *second)
{
	const struct layer *a = first, *b = second;
	return a->z != b->z ? (a->z < b->z ? 1 : -1) : b->index - a->index;
}

static void *item_at(void *item, const struct search *search);

static void *child_at(void *item, const struct search *search)
{
	QValue children = quick.children(item);
	int count = qt_list_size(&children);
	struct layer *layers = count > 0 ? calloc(count, sizeof *layers) : NULL;
	void *found = NULL;
	for (int index = 0; layers && index < count; index++) {
		void *child = qt_list_at(&children, index);
		layers[index] = (struct layer){child, quick.z(child), index};
	}
	if (layers) {
		qsort(layers, count, sizeof *layers, compare_from_top);
	}
	for (int index = 0; layers && !found && index < count; index++) {
		found = item_at(layers[index].item, search);
	}
	free(layers);
	qt_release(&children);
	return found;
}

/* The topmost of the wanted items at the point, or the target if that lies above it. */
static void *item_at(void *item, const struct search *search)
{
	struct point local = quick.from_scene(item, &search->point);
	if (!quick.is_visible(item) || (quick.clips(item) && !box_contains(own_box(item), local)) ||
	    qt_is_pooled_delegate(item)) {
		return NULL;
	}
	if (item == search->target) {
		return item;
	}
	void *found = child_at(item, search);
	if (found || qt_is_within(search->target, item)) {
		return found;
	}
	return blocks_point(item, local) || (quick.contains(item, &local) && search->is_wanted(item)) ? item
	                                                                                              : NULL;
}

/* A MouseArea is often laid over what it belongs to. It is then the nearest item that takes the press. */
static bool belongs_to(void *cover, void *item, struct point point)
{
	if (!qt_is_a(cover, "QQuickMouseArea") || !qt_is_within(item, quick.parent(cover))) {
		return false;
	}
	void *nearest = NULL;
	for (void *each = item; !nearest && each != quick.parent(cover); each = quick.parent(each)) {
		nearest = item_at(each, &(struct search){point, NULL, may_take_presses});
	}
	return !nearest;
}

static struct hit judge_press(const struct node *node, const struct input *press)
{
	void *item = node->widget;
	void *top = qt_quick_content_of(quick.window(item));
	if (!top || !quick.is_visible(item)) {
		return (struct hit){GONE};
	}
	struct point offset = scene_offset(item);
	struct point point = {press->point.x - offset.x, press->point.y - offset.y};
	void *found = box_nearly_contains(box_of_node(node), press->point)
	                  ? item_at(top, &(struct search){point, item, takes_presses})
	                  : NULL;
	if (!found) {
		return (struct hit){OUTSIDE};
	}
	if (found != item && !belongs_to(found, item, point)) {
		return (struct hit){COVERED, found};
	}
	offered.target = item;
	offered.has_reached_target = offered.has_reached_other = false;
	return (struct hit){quick.is_enabled(item) ? REACHES : DISABLED,
	                    .needs_release =
	                        item_at(item, &(struct search){point, NULL, is_offered_presses}) != NULL};
}

void qt_quick_note_press(void *item)
{
	if (qt_is_within(item, offered.target)) {
		offered.has_reached_target = true;
	} else if (!qt_is_a(item, "QQuickText")) {
		offered.has_reached_other = true;
	}
}

/* A control stays pressed when it moves away from under the pointer, so only the press can have gone astray.
 */
static struct hit judge_release(const struct node *node, const struct input *release)
{
	return (struct hit){offered.has_reached_other && !offered.has_reached_target ? COVERED : REACHES};
}

static bool has_focus_within(void *item)
{
	return quick.has_focus(item) || qt_is_within(qt.focus_object(), item);
}

const struct qt_library qt_quick = {
    .owns = owns,
    .parent = parent_of,
    .visit_children = visit_children,
    .box = box_of,
    .describe = describe,
    .judge_press = judge_press,
    .judge_release = judge_release,
    .has_focus_within = has_focus_within,
};
