#ifndef HANDS_GTK4_H
#define HANDS_GTK4_H

#include "glib.h"

typedef struct {
	float x, y, width, height;
} graphene_rect_t;

typedef struct {
	float x, y;
} graphene_point_t;

typedef struct {
	_Alignas(16) float cells[16];
} graphene_matrix_t;

enum { GTK_OVERFLOW_HIDDEN = 1 };

/* Each is named without its prefix, which is gtk_ or gdk_. */
#define GTK4_FUNCTIONS(F)                                                                                    \
	F(unsigned, get_minor_version, void)                                                                     \
	F(GType, accessible_get_type, void)                                                                      \
	F(void *, at_context_get_accessible, void *)                                                             \
	F(const char *, buildable_get_buildable_id, void *)                                                      \
	F(void *, editable_get_delegate, void *)                                                                 \
	F(const char *, editable_get_text, void *)                                                               \
	F(const char *, label_get_text, void *)                                                                  \
	F(void *, native_get_surface, void *)                                                                    \
	F(void, native_get_surface_transform, void *, double *, double *)                                        \
	F(void *, native_get_for_surface, void *)                                                                \
	F(void *, root_get_focus, void *)                                                                        \
	F(void *, stack_get_page, void *, void *)                                                                \
	F(int, test_accessible_has_relation, void *, int)                                                        \
	F(int, widget_compute_bounds, void *, void *, graphene_rect_t *)                                         \
	F(int, widget_compute_point, void *, void *, const graphene_point_t *, graphene_point_t *)               \
	F(int, widget_compute_transform, void *, void *, graphene_matrix_t *)                                    \
	F(int, widget_contains, void *, double, double)                                                          \
	F(int, widget_get_allocated_height, void *)                                                              \
	F(int, widget_get_allocated_width, void *)                                                               \
	F(int, widget_get_can_target, void *)                                                                    \
	F(void *, widget_get_display, void *)                                                                    \
	F(void *, widget_get_first_child, void *)                                                                \
	F(int, widget_get_focusable, void *)                                                                     \
	F(int, widget_get_height, void *)                                                                        \
	F(int, widget_get_mapped, void *)                                                                        \
	F(void *, widget_get_native, void *)                                                                     \
	F(void *, widget_get_next_sibling, void *)                                                               \
	F(int, widget_get_overflow, void *)                                                                      \
	F(void *, widget_get_parent, void *)                                                                     \
	F(void *, widget_get_root, void *)                                                                       \
	F(unsigned, widget_get_state_flags, void *)                                                              \
	F(const char *, widget_get_tooltip_text, void *)                                                         \
	F(int, widget_get_visible, void *)                                                                       \
	F(int, widget_get_width, void *)                                                                         \
	F(int, widget_has_focus, void *)                                                                         \
	F(int, widget_is_ancestor, void *, void *)                                                               \
	F(int, widget_is_sensitive, void *)                                                                      \
	F(void *, widget_pick, void *, double, double, int)                                                      \
	F(void *, window_get_group, void *)                                                                      \
	F(int, window_get_modal, void *)                                                                         \
	F(const char *, window_get_title, void *)                                                                \
	F(void *, window_get_transient_for, void *)                                                              \
	F(GList *, window_list_toplevels, void)

#define GDK4_FUNCTIONS(F)                                                                                    \
	F(unsigned, button_event_get_button, void *)                                                             \
	F(int, event_get_event_type, void *)                                                                     \
	F(int, event_get_position, void *, double *, double *)                                                   \
	F(unsigned, key_event_get_keyval, void *)                                                                \
	F(int, surface_get_height, void *)                                                                       \
	F(int, surface_get_width, void *)

extern struct gtk4_functions {
	GTK4_FUNCTIONS(DECLARE_FUNCTION)
	/* NULL before 4.10. */
	void *(*accessible_get_accessible_parent)(void *);
} gtk4;

extern struct gdk4_functions {
	GDK4_FUNCTIONS(DECLARE_FUNCTION)
} gdk4;

bool gtk4_is_within(void *widget, void *ancestor);

/* The border box, on the surface that the widget is drawn on. */
struct box gtk4_box(void *widget);

/* From gtk4_nodes.c. */
bool gtk4_find(const char *path, struct node *node);
/* NULL if it has never been on the accessibility bus. */
const char *gtk4_path_of(void *widget);
void gtk4_list_named(const struct node *window, struct json *list);

/* From gtk4_stamps.c. */
extern const struct stamper gtk4_stamper;

/* From gtk4_input.c. */
bool gtk4_watch_input(void);
/* The modal window that keeps input from the window of that widget, if any. */
void *gtk4_blocker_of(void *widget);
struct hit gtk4_judge_press(const struct node *node, const struct input *press);
struct hit gtk4_judge_release(const struct node *node, const struct input *release);
struct hit gtk4_judge_key(const struct node *node, const struct input *key);

#endif
