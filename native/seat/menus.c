/* Where on the session bus a window's menus and actions are, as its app has told the compositor. */
#include "menus.h"

#include <stdlib.h>

#include "menu-protocols.h"
#include "surface.h"
#include "text.h"
#include "x11_window.h"
#include "xdg_window.h"

/* The bits of gtk_shell1.capabilities. */
enum { SHOWS_APP_MENU = 1, SHOWS_MENU_BAR = 2 };

static const struct {
	const char *field, *x11_property;
} FIELDS[] = {
    {"gtkBus", "_GTK_UNIQUE_BUS_NAME"},
    {"gtkMenuBar", "_GTK_MENUBAR_OBJECT_PATH"},
    {"gtkAppMenu", "_GTK_APP_MENU_OBJECT_PATH"},
    {"gtkAppActions", "_GTK_APPLICATION_OBJECT_PATH"},
    {"gtkWindowActions", "_GTK_WINDOW_OBJECT_PATH"},
    {"dbusMenuBus", "_KDE_NET_WM_APPMENU_SERVICE_NAME"},
    {"dbusMenuPath", "_KDE_NET_WM_APPMENU_OBJECT_PATH"},
};

/* An object of either protocol, which may outlive its surface. */
struct speaker {
	struct server *server;
	json_int_t surface;
};

static struct surface *surface_of(struct wl_resource *resource)
{
	struct speaker *speaker = wl_resource_get_user_data(resource);
	struct surface *surface;
	wl_list_for_each (surface, &speaker->server->surfaces, link) {
		if (surface->id == speaker->surface) {
			return surface;
		}
	}
	return NULL;
}

static void set_field(struct wl_resource *resource, const char *field, const char *value)
{
	struct surface *surface = surface_of(resource);
	if (surface && value && *value) {
		json_object_set_new(surface->menus, field, text_to_json(value));
	} else if (surface) {
		json_object_del(surface->menus, field);
	}
}

static void free_speaker(struct wl_resource *resource)
{
	free(wl_resource_get_user_data(resource));
}

static void create_speaker(struct wl_resource *parent, uint32_t id, struct wl_resource *surface,
                           const struct wl_interface *interface, const void *implementation)
{
	struct wl_resource *resource = wl_resource_create(wl_resource_get_client(parent), interface, 1, id);
	if (!resource) {
		wl_resource_post_no_memory(parent);
		return;
	}
	struct speaker *speaker = allocate(sizeof(*speaker));
	*speaker =
	    (struct speaker){wl_resource_get_user_data(parent), surface_id(wlr_surface_from_resource(surface))};
	wl_resource_set_implementation(resource, implementation, speaker, free_speaker);
}

static void set_dbus_properties(struct wl_client *client, struct wl_resource *resource, const char *app_id,
                                const char *app_menu, const char *menu_bar, const char *window_actions,
                                const char *app_actions, const char *bus_name)
{
	set_field(resource, "gtkBus", bus_name);
	set_field(resource, "gtkMenuBar", menu_bar);
	set_field(resource, "gtkAppMenu", app_menu);
	set_field(resource, "gtkAppActions", app_actions);
	set_field(resource, "gtkWindowActions", window_actions);
}

static void ignore_modality(struct wl_client *client, struct wl_resource *resource)
{
}

static void present(struct wl_client *client, struct wl_resource *resource, uint32_t time)
{
	struct surface *surface = surface_of(resource);
	struct window *window =
	    surface ? window_from_xdg(wlr_xdg_surface_try_from_wlr_surface(surface->wlr)) : NULL;
	if (window) {
		window_activate(window);
	}
}

static void get_gtk_surface(struct wl_client *client, struct wl_resource *shell, uint32_t id,
                            struct wl_resource *surface)
{
	static const struct gtk_surface1_interface implementation = {
	    .set_dbus_properties = set_dbus_properties,
	    .set_modal = ignore_modality,
	    .unset_modal = ignore_modality,
	    .present = present,
	};
	create_speaker(shell, id, surface, &gtk_surface1_interface, &implementation);
}

static void ignore_startup_id(struct wl_client *client, struct wl_resource *shell, const char *id)
{
}

static void ignore_bell(struct wl_client *client, struct wl_resource *shell, struct wl_resource *surface)
{
}

static void set_address(struct wl_client *client, struct wl_resource *resource, const char *bus_name,
                        const char *path)
{
	set_field(resource, "dbusMenuBus", bus_name);
	set_field(resource, "dbusMenuPath", path);
}

static void release(struct wl_client *client, struct wl_resource *resource)
{
	set_address(client, resource, NULL, NULL);
	wl_resource_destroy(resource);
}

static void create_appmenu(struct wl_client *client, struct wl_resource *manager, uint32_t id,
                           struct wl_resource *surface)
{
	static const struct org_kde_kwin_appmenu_interface implementation = {.set_address = set_address,
	                                                                     .release = release};
	create_speaker(manager, id, surface, &org_kde_kwin_appmenu_interface, &implementation);
}

static struct wl_resource *bind_global(struct wl_client *client, struct server *server, uint32_t id,
                                       const struct wl_interface *interface, const void *implementation)
{
	struct wl_resource *resource = wl_resource_create(client, interface, 1, id);
	if (resource) {
		wl_resource_set_implementation(resource, implementation, server, NULL);
	} else {
		wl_client_post_no_memory(client);
	}
	return resource;
}

static void bind_gtk_shell(struct wl_client *client, void *data, uint32_t version, uint32_t id)
{
	static const struct gtk_shell1_interface implementation = {
	    .get_gtk_surface = get_gtk_surface,
	    .set_startup_id = ignore_startup_id,
	    .system_bell = ignore_bell,
	};
	struct server *server = data;
	struct wl_resource *shell = bind_global(client, server, id, &gtk_shell1_interface, &implementation);
	if (shell) {
		gtk_shell1_send_capabilities(shell, server->has_global_menu ? SHOWS_APP_MENU | SHOWS_MENU_BAR : 0);
	}
}

static void bind_appmenu_manager(struct wl_client *client, void *data, uint32_t version, uint32_t id)
{
	static const struct org_kde_kwin_appmenu_manager_interface implementation = {.create = create_appmenu};
	bind_global(client, data, id, &org_kde_kwin_appmenu_manager_interface, &implementation);
}

void menus_init(struct server *server)
{
	wl_global_create(server->display, &gtk_shell1_interface, 1, server, bind_gtk_shell);
	if (server->has_global_menu) {
		wl_global_create(server->display, &org_kde_kwin_appmenu_manager_interface, 1, server,
		                 bind_appmenu_manager);
	}
}

void menus_handle(struct request *request)
{
	struct window *window = request->window;
	xcb_window_t x11_id = x11_window_id(window);
	if (!x11_id) {
		struct surface *surface = window->kind->surface(window)->data;
		request_reply(request, json_incref(surface ? surface->menus : NULL));
		return;
	}
	json_t *result = json_pack("{sI}", "x11Window", (json_int_t)x11_id);
	for (size_t i = 0; i < sizeof(FIELDS) / sizeof(*FIELDS); i++) {
		char *value = x11_read_text(request->server->x11, x11_id, FIELDS[i].x11_property);
		if (value && *value) {
			json_object_set_new(result, FIELDS[i].field, text_to_json(value));
		}
		free(value);
	}
	request_reply(request, result);
}
