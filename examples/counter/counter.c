/* A counter that never goes below zero. coverage.spec.ts measures which of its lines the tests run. */
#include <gtk/gtk.h>

static GtkWidget *display;
static int count;

static void change(GtkButton *button, gpointer step)
{
	count += GPOINTER_TO_INT(step);
	if (count < 0) {
		count = 0;
		gtk_widget_error_bell(display);
	}
	g_autofree char *text = g_strdup_printf("Count: %d", count);
	gtk_label_set_text(GTK_LABEL(display), text);
}

static void add_button(GtkWidget *box, const char *label, int step)
{
	GtkWidget *button = gtk_button_new_with_label(label);
	g_signal_connect(button, "clicked", G_CALLBACK(change), GINT_TO_POINTER(step));
	gtk_container_add(GTK_CONTAINER(box), button);
}

int main(int argc, char **argv)
{
	gtk_init(&argc, &argv);
	GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
	GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
	display = gtk_label_new("Count: 0");
	gtk_container_add(GTK_CONTAINER(window), box);
	gtk_container_add(GTK_CONTAINER(box), display);
	add_button(box, "More", 1);
	add_button(box, "Less", -1);
	g_signal_connect(window, "destroy", gtk_main_quit, NULL);
	gtk_widget_show_all(window);
	gtk_main();
	return 0;
}
