#include "x11.hpp"

#include <poll.h>
#include <xcb/xcbext.h>

#include "server.hpp"

namespace hands::x11
{

/* In milliseconds. An X server that took longer is not waited for again until it has answered. */
constexpr int PATIENCE = 250;

bool isXWayland(wl_client *client)
{
	return g_pXWayland && g_pXWayland->m_server && g_pXWayland->m_server->m_xwaylandClient == client;
}

static CXWM *manager() { return g_pXWayland ? g_pXWayland->m_wm.get() : nullptr; }

bool hasType(SP<CXWaylandSurface> surface, const std::string &type)
{
	return std::ranges::contains(surface->m_atoms, HYPRATOMS["_NET_WM_WINDOW_TYPE_" + type]);
}

bool isMenu(SP<CXWaylandSurface> surface)
{
	return hasType(surface, "POPUP_MENU") || hasType(surface, "DROPDOWN_MENU");
}

static bool hasReplied(xcb_connection_t *connection, unsigned sequence)
{
	void *reply = nullptr;
	bool has = xcb_poll_for_reply(connection, sequence, &reply, nullptr);
	free(reply);
	return has;
}

/* Hyprland keeps the pointer for a moment after the server has died. */
static wl_client *livingServer()
{
	wl_client *client;
	wl_client_for_each(client, wl_display_get_client_list(g_pCompositor->m_wlDisplay))
	{
		if (isXWayland(client)) {
			return client;
		}
	}
	return nullptr;
}

bool isAlive() { return manager() && livingServer(); }

void handleEvents()
{
	if (isAlive()) {
		manager()->onEvent(xcb_get_file_descriptor(manager()->getConnection()), WL_EVENT_READABLE);
	}
}

bool catchUp()
{
	static std::optional<unsigned> awaited;
	static WP<CXWM> asked;
	wl_client *client = manager() ? livingServer() : nullptr;
	if (!client) {
		return false;
	}
	xcb_connection_t *connection = manager()->getConnection();
	if (!asked.expired() && awaited && !hasReplied(connection, *awaited)) {
		return false;
	}
	asked = g_pXWayland->m_wm;
	server->handleX11Soon();
	int64_t deadline = monotonic_milliseconds() + PATIENCE;
	/* It handles input that it has read before the next request. */
	for (bool hasReadAll = false; !hasReadAll;) {
		wl_client_flush(client);
		hasReadAll = unreadBytes(client) == 0;
		awaited = xcb_get_input_focus(connection).sequence;
		xcb_flush(connection);
		do {
			pollfd socket{xcb_get_file_descriptor(connection), POLLIN, 0};
			int64_t left = deadline - monotonic_milliseconds();
			if (left <= 0) {
				return false;
			}
			poll(&socket, 1, std::min<int64_t>(left, 5));
		} while (!hasReplied(connection, *awaited));
		awaited.reset();
	}
	return true;
}

bool focus(PHLWINDOW view, bool isForPerson)
{
	auto surface = view ? hyprland::x11Of(view) : nullptr;
	if (!manager() || manager()->m_focusedSurface.lock() == surface) {
		return true;
	}
	/* Keys that are on their way belong to the window that has the focus now. */
	if (!catchUp() && !isForPerson) {
		return false;
	}
	manager()->activateSurface(surface, true);
	return catchUp();
}

bool isOnTop(const window &subject)
{
	auto stack = manager() ? manager()->m_mappedSurfacesStacking : std::vector<WP<CXWaylandSurface>>{};
	std::erase_if(stack, [](auto &each) { return !each || each->m_overrideRedirect; });
	return !stack.empty() && stack.back().lock() == hyprland::x11Of(subject.view.lock());
}

bool raise(const window &subject)
{
	if (server->x11Backlog.isActive() || !catchUp()) {
		return false;
	}
	hyprland::x11Of(subject.view.lock())->restackToTop();
	for (auto &[view, owner] : server->x11Popups) {
		if (owner == subject.id && view) {
			hyprland::x11Of(view.lock())->restackToTop();
		}
	}
	return catchUp();
}

bool lower()
{
	if (!catchUp()) {
		return false;
	}
	std::vector<PHLWINDOW> seen;
	std::ranges::copy_if(hyprland::views(), std::back_inserter(seen), [](auto &view) {
		return validMapped(view) && hyprland::x11Of(view) && g_pHyprRenderer->shouldRenderWindow(view);
	});
	auto underPointer = g_pSeatManager->m_state.pointerFocus.lock();
	std::ranges::stable_sort(seen, {}, [&](auto &view) {
		return std::pair(isX11Popup(view), view->wlSurface()->resource() == underPointer);
	});
	for (auto &view : seen) {
		hyprland::x11Of(view)->restackToTop();
	}
	return catchUp();
}

} // namespace hands::x11
