#ifndef HANDS_GTK3_H
#define HANDS_GTK3_H

#include "glib.h"

typedef struct {
	int x, y, width, height;
} GdkRectangle;

typedef struct {
	int stamp;
	void *data[3];
} GtkTreeIter;

/* Each is named without its prefix, which is gtk_ or gdk_. */
#define GTK3_FUNCTIONS(F)                                                                                    \
	F(unsigned, get_minor_version, void)                                                                     \
	F(void *, accessible_get_widget, void *)                                                                 \
	F(const char *, buildable_get_name, void *)                                                              \
	F(void, cell_accessible_parent_get_cell_area, void *, void *, GdkRectangle *)                            \
	F(void, cell_accessible_parent_get_cell_position, void *, void *, int *, int *)                          \
	F(void, cell_area_apply_attributes, void *, void *, GtkTreeIter *, int, int)                             \
	F(void *, cell_layout_get_area, void *)                                                                  \
	F(GList *, cell_layout_get_cells, void *)                                                                \
	F(void *, cell_view_get_displayed_row, void *)                                                           \
	F(void *, cell_view_get_model, void *)                                                                   \
	F(void, container_forall, void *, void (*)(void *, void *), void *)                                      \
	F(void, container_foreach, void *, void (*)(void *, void *), void *)                                     \
	F(const char *, label_get_text, void *)                                                                  \
	F(int, tree_model_get_iter, void *, GtkTreeIter *, void *)                                               \
	F(int, tree_model_iter_has_child, void *, GtkTreeIter *)                                                 \
	F(void, tree_path_free, void *)                                                                          \
	F(int, tree_view_column_cell_get_position, void *, void *, int *, int *)                                 \
	F(void, tree_view_column_cell_set_cell_data, void *, void *, GtkTreeIter *, int, int)                    \
	F(int, tree_view_column_get_visible, void *)                                                             \
	F(void *, tree_view_get_bin_window, void *)                                                              \
	F(void, tree_view_get_cell_area, void *, void *, void *, GdkRectangle *)                                 \
	F(void *, tree_view_get_column, void *, int)                                                             \
	F(void *, tree_view_get_model, void *)                                                                   \
	F(int, tree_view_get_path_at_pos, void *, int, int, void **, void **, int *, int *)                      \
	F(int, tree_view_row_expanded, void *, void *)                                                           \
	F(GList *, window_list_toplevels, void)                                                                  \
	F(void *, widget_get_accessible, void *)                                                                 \
	F(void, widget_get_allocation, void *, GdkRectangle *)                                                   \
	F(int, widget_get_can_focus, void *)                                                                     \
	F(int, widget_get_has_window, void *)                                                                    \
	F(int, widget_get_mapped, void *)                                                                        \
	F(void *, widget_get_parent, void *)                                                                     \
	F(void *, widget_get_parent_window, void *)                                                              \
	F(unsigned, widget_get_state_flags, void *)                                                              \
	F(int, widget_get_visible, void *)                                                                       \
	F(void *, widget_get_toplevel, void *)                                                                   \
	F(void *, widget_get_window, void *)                                                                     \
	F(int, widget_has_focus, void *)                                                                         \
	F(int, widget_is_ancestor, void *, void *)                                                               \
	F(int, widget_is_sensitive, void *)                                                                      \
	F(void *, window_get_focus, void *)                                                                      \
	F(void *, window_get_group, void *)                                                                      \
	F(const char *, window_get_title, void *)                                                                \
	F(int, window_get_window_type, void *)                                                                   \
	F(void *, window_group_get_current_grab, void *)

#define GDK3_FUNCTIONS(F)                                                                                    \
	F(int, event_get_button, void *, unsigned *)                                                             \
	F(int, event_get_coords, void *, double *, double *)                                                     \
	F(int, event_get_event_type, void *)                                                                     \
	F(int, event_get_keyval, void *, unsigned *)                                                             \
	F(void *, event_get_window, void *)                                                                      \
	F(void, window_coords_to_parent, void *, double, double, double *, double *)                             \
	F(void *, window_get_effective_parent, void *)                                                           \
	F(int, window_get_height, void *)                                                                        \
	F(int, window_get_pass_through, void *)                                                                  \
	F(void, window_get_position, void *, int *, int *)                                                       \
	F(void *, window_get_toplevel, void *)                                                                   \
	F(void, window_get_user_data, void *, void **)                                                           \
	F(int, window_get_width, void *)                                                                         \
	F(int, window_get_window_type, void *)                                                                   \
	F(int, window_is_input_only, void *)                                                                     \
	F(int, window_is_visible, void *)                                                                        \
	F(GList *, window_peek_children, void *)

/* These have their whole names. The last two are of the ATK bridge, which exports them without a header. */
#define ATK_FUNCTIONS(F)                                                                                     \
	F(void, atk_component_get_extents, void *, int *, int *, int *, int *, int)                              \
	F(const char *, atk_object_get_name, void *)                                                             \
	F(void *, atk_object_ref_state_set, void *)                                                              \
	F(int, atk_state_set_contains_state, void *, int)                                                        \
	F(void *, atk_object_get_parent, void *)                                                                 \
	F(void *, spi_global_register_path_to_object, const char *)                                              \
	F(char *, spi_register_object_to_path, void *, void *)

extern struct gtk3_functions {
	GTK3_FUNCTIONS(DECLARE_FUNCTION)
	ATK_FUNCTIONS(DECLARE_FUNCTION)
} gtk3;

extern struct gdk3_functions {
	GDK3_FUNCTIONS(DECLARE_FUNCTION)
} gdk3;

bool gtk3_is_within(void *widget, void *ancestor);

/* The GdkWindow at the top, which is that of a window, a menu or on Wayland a popover. */
void *gtk3_toplevel_of(void *window);
struct point gtk3_to_toplevel(void *window, struct point point);

/* Empty if it has no place. */
struct box gtk3_box(const struct node *node);

/* From gtk3_cells.c. It also gives the cell's renderer the data of its row. */
bool gtk3_place_cell(const struct node *node, struct box *box);

/* From gtk3_cells.c. The GtkCellView inside the widget, if it has one. */
void *gtk3_find_cell_view(void *widget);
/* Writes what that shows, if it does. */
void gtk3_write_cell_text(void *widget, struct json *facts);

/* From gtk3_stamps.c. */
extern const struct stamper gtk3_stamper;

/* From gtk3_input.c. */
bool gtk3_watch_input(void);
/* The modal window that keeps input from the window of that widget, if any. */
void *gtk3_blocker_of(void *widget);
struct hit gtk3_judge_press(const struct node *node, const struct input *press);
struct hit gtk3_judge_release(const struct node *node, const struct input *release);
struct hit gtk3_judge_key(const struct node *node, const struct input *key);

#endif
