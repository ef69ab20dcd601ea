#include "x11_pinger.hpp"

#include <sys/socket.h>
#include <sys/un.h>

namespace hands
{

static xcb_connection_t *connectTo(int socket, int display)
{
	sockaddr_un address{AF_UNIX, {}};
	snprintf(address.sun_path, sizeof(address.sun_path), "/tmp/.X11-unix/X%d", display);
	/* If this fails, so does the handshake. */
	connect(socket, reinterpret_cast<sockaddr *>(&address), sizeof(address));
	xcb_connection_t *connection = xcb_connect_to_fd(socket, nullptr);
	if (!xcb_connection_has_error(connection)) {
		uint32_t mask = XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY;
		xcb_change_window_attributes(connection,
		                             xcb_setup_roots_iterator(xcb_get_setup(connection)).data->root,
		                             XCB_CW_EVENT_MASK, &mask);
	}
	return connection;
}

X11Pinger::X11Pinger() : socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0))
{
	int display = g_pXWayland && g_pXWayland->m_server ? g_pXWayland->m_server->m_display : -1;
	connecting = std::async(std::launch::async, connectTo, socket.duplicate().take(), display);
}

X11Pinger::~X11Pinger()
{
	shutdown(socket.get(), SHUT_RDWR);
	xcb_disconnect(connection ? connection : connecting.get());
}

bool X11Pinger::send(xcb_window_t window, uint32_t serial)
{
	if (!connection && connecting.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
		return false;
	}
	connection = connection ? connection : connecting.get();
	xcb_client_message_event_t event{XCB_CLIENT_MESSAGE,
	                                 32,
	                                 0,
	                                 window,
	                                 HYPRATOMS["WM_PROTOCOLS"],
	                                 {.data32 = {HYPRATOMS["_NET_WM_PING"], serial, window}}};
	xcb_send_event(connection, false, window, XCB_EVENT_MASK_NO_EVENT,
	               reinterpret_cast<const char *>(&event));
	return xcb_flush(connection) > 0;
}

std::vector<uint32_t> X11Pinger::answers()
{
	std::vector<uint32_t> serials;
	for (xcb_generic_event_t *event; connection && (event = xcb_poll_for_event(connection)); free(event)) {
		auto &data = reinterpret_cast<xcb_client_message_event_t *>(event)->data.data32;
		if ((event->response_type & 0x7f) == XCB_CLIENT_MESSAGE && data[0] == HYPRATOMS["_NET_WM_PING"]) {
			serials.push_back(data[1]);
		}
	}
	return serials;
}

} // namespace hands
