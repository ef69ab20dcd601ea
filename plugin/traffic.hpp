// Watches all Wayland messages while a seat is open. libwayland shows each before it is sent or handled,
// which is in time to give the person their focus back, and to keep a request that a seat has caused from
// Hyprland.
#pragma once

#include "hyprland.hpp"

namespace hands
{

class Traffic
{
  public:
	Traffic();
	~Traffic();

	/* Hands the last request's object back to Hyprland. */
	void unhide();

  private:
	wl_protocol_logger *logger;
	struct Hidden {
		wl_listener destroy;
		wl_resource *resource;
		void *wrapper;
	} hidden{};

	void hide(wl_resource *resource);
};

} // namespace hands
