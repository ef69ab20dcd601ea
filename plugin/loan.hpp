// Hyprland is never told of a seat's input. A seat borrows an app's keyboard or pointer and writes to it
// directly, so Hyprland's records still say what the person's focus is, and that is what the app is given
// back.
#pragma once

#include "hyprland.hpp"

namespace hands
{

/* While one lives, events are the plugin's own. */
struct Injection {
	static inline int depth = 0;
	Injection() { depth++; }
	~Injection() { depth--; }
};

uint32_t nextSerial();

/* The devices of one app. */
template <typename Device> class Loan
{
	std::vector<WP<Device>> devices;

  public:
	wl_client *client = nullptr; // only compared: it may have gone
	WP<CWLSurfaceResource> entered;

	void begin(wl_client *app, const std::vector<SP<Device>> &all)
	{
		client = app;
		for (auto &device : all) {
			if (device->good() && device->m_resource->client() == app) {
				devices.emplace_back(device);
			}
		}
	}

	void end() { *this = {}; }

	bool isWith(wl_client *app) const
	{
		return client == app && std::ranges::any_of(devices, [](auto &device) { return !device.expired(); });
	}

	/* Whether the person's own focus is in the same app. */
	bool isContested() const
	{
		return std::ranges::any_of(devices, [](auto &device) { return device && device->m_currentSurface; });
	}

	void forEach(auto send)
	{
		Injection injection;
		for (auto &device : devices) {
			if (device && device->good()) {
				send(*device.get());
			}
		}
	}
};

/* Null once its app has destroyed it. */
inline CWlSurface *onWire(WP<CWLSurfaceResource> surface)
{
	return surface && surface->good() ? surface->getResource().get() : nullptr;
}

} // namespace hands
