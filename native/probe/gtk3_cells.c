/* The cells of a GtkTreeView. Their accessibles misplace the column that has the expanders, and keep old
 * texts. */
#include "gtk3.h"

/* A cell counts only the columns that are visible. */
static void *column_of(void *view, void *cell)
{
	int number = -1;
	gtk3.cell_accessible_parent_get_cell_position(gtk3.widget_get_accessible(view), cell, NULL, &number);
	void *column = NULL;
	for (int index = 0; number >= 0 && (column = gtk3.tree_view_get_column(view, index)); index++) {
		number -= gtk3.tree_view_column_get_visible(column) != 0;
	}
	return column;
}

/* The accessible is right about the height at which the row lies. The caller frees the path. */
static void *row_of(void *view, void *cell)
{
	GdkRectangle area = {0};
	void *path = NULL;
	gtk3.cell_accessible_parent_get_cell_area(gtk3.widget_get_accessible(view), cell, &area);
	if (area.height > 0) {
		gtk3.tree_view_get_path_at_pos(view, 0, area.y + area.height / 2, &path, NULL, NULL, NULL);
	}
	return path;
}

/* The view does the same before it draws, measures or clicks any cell, so this changes nothing for it. */
static bool load_row(void *view, void *column, void *path)
{
	void *model = gtk3.tree_view_get_model(view);
	GtkTreeIter row;
	if (!model || !gtk3.tree_model_get_iter(model, &row, path)) {
		return false;
	}
	gtk3.tree_view_column_cell_set_cell_data(column, model, &row, gtk3.tree_model_iter_has_child(model, &row),
	                                         gtk3.tree_view_row_expanded(view, path));
	return true;
}

static void narrow_to_renderer(void *cell, void *column, GdkRectangle *area)
{
	void *renderer = NULL;
	int start, width;
	g_object_get(cell, "renderer", &renderer, NULL);
	if (gtk3.tree_view_column_cell_get_position(column, renderer, &start, &width)) {
		// The column measures as if the row were not indented, which shortens only its last renderer.
		area->x += start;
		area->width = width < area->width - start ? width : area->width - start;
	}
	g_object_unref(renderer);
}

bool gtk3_place_cell(const struct node *node, struct box *box)
{
	void *view = node->widget;
	if (!gobject_is_a(node->accessible, "GtkCellAccessible") || !gobject_is_a(view, "GtkTreeView") ||
	    !gtk3.widget_get_mapped(view)) {
		return false;
	}
	// A column that has several renderers has a cell for each, within one for them all.
	void *parent = gtk3.atk_object_get_parent(node->accessible);
	void *whole = gobject_is_a(parent, "GtkCellAccessible") ? parent : node->accessible;
	void *column = column_of(view, whole);
	void *path = column ? row_of(view, whole) : NULL;
	bool is_placed = path && load_row(view, column, path);
	if (is_placed) {
		GdkRectangle area;
		gtk3.tree_view_get_cell_area(view, path, column, &area);
		if (whole == parent && gobject_is_a(node->accessible, "GtkRendererCellAccessible")) {
			narrow_to_renderer(node->accessible, column, &area);
		}
		struct point corner =
		    gtk3_to_toplevel(gtk3.tree_view_get_bin_window(view), (struct point){area.x, area.y});
		*box = (struct box){corner.x, corner.y, area.width, area.height};
	}
	if (path) {
		gtk3.tree_path_free(path);
	}
	return is_placed;
}

/* The view gives its renderers the same data each time that it draws. */
static char *text_of_cell_view(void *view)
{
	void *model = gtk3.cell_view_get_model(view), *path = gtk3.cell_view_get_displayed_row(view);
	GtkTreeIter row;
	GList *renderers = NULL;
	char *text = NULL;
	if (model && path && gtk3.tree_model_get_iter(model, &row, path)) {
		gtk3.cell_area_apply_attributes(gtk3.cell_layout_get_area(view), model, &row, false, false);
		renderers = gtk3.cell_layout_get_cells(view);
	}
	for (GList *link = renderers; link && !text; link = link->next) {
		if (gobject_is_a(link->data, "GtkCellRendererText")) {
			g_object_get(link->data, "text", &text, NULL);
		}
	}
	g_list_free(renderers);
	if (path) {
		gtk3.tree_path_free(path);
	}
	return text;
}

static void take_if_cell_view(void *widget, void *data)
{
	void **view = data;
	if (gobject_is_a(widget, "GtkCellView") && (!*view || gtk3.widget_get_mapped(widget))) {
		*view = widget;
	} else if (gobject_is_a(widget, "GtkContainer")) {
		gtk3.container_forall(widget, take_if_cell_view, view);
	}
}

void *gtk3_find_cell_view(void *widget)
{
	void *view = NULL;
	take_if_cell_view(widget, &view);
	return view;
}

void gtk3_write_cell_text(void *widget, struct json *facts)
{
	void *view = gtk3_find_cell_view(widget);
	if (view && gtk3.widget_get_mapped(view)) {
		char *text = text_of_cell_view(view);
		json_string(facts, "cellText", text ? text : "");
		g_free(text);
	}
}
