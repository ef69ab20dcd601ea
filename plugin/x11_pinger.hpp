// Pings X11 apps on a connection of its own. Hyprland takes the echo of its own pings for their answers.
#pragma once

#include <future>

#include "hyprland.hpp"

namespace hands
{

class X11Pinger
{
  public:
	X11Pinger();
	~X11Pinger();

	/* False until the connection is there. */
	bool send(xcb_window_t window, uint32_t serial);

	/* The serials that have been answered since the last call. */
	std::vector<uint32_t> answers();
	bool isBroken() const { return connection && xcb_connection_has_error(connection); }

  private:
	Hyprutils::OS::CFileDescriptor socket;
	/* On a thread, since the X server may be waiting for Hyprland. */
	std::future<xcb_connection_t *> connecting;
	xcb_connection_t *connection = nullptr;
};

} // namespace hands
