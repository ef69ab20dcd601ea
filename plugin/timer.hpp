#pragma once

#include "hyprland.hpp"

namespace hands
{

class Timer
{
	std::function<void()> run;
	wl_event_source *source;
	bool isSet = false;

  public:
	Timer(std::function<void()> body) : run(body)
	{
		auto fire = [](void *data) {
			auto *timer = static_cast<Timer *>(data);
			timer->isSet = false;
			timer->run();
			return 0;
		};
		source = wl_event_loop_add_timer(g_pCompositor->m_wlEventLoop, fire, this);
	}

	Timer(const Timer &) = delete;
	~Timer() { wl_event_source_remove(source); }

	void setUnlessSet(int milliseconds)
	{
		if (!std::exchange(isSet, true)) {
			wl_event_source_timer_update(source, milliseconds);
		}
	}
};

} // namespace hands
