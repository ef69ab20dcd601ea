#pragma once

#include "timer.hpp"
#include "windows.hpp"
#include "x11_pinger.hpp"

namespace hands
{

class Pings
{
  public:
	void handle(request *request);
	void noticePong(wl_client *client, uint32_t serial);

	/* Replies to each ping whose app has answered or gone. */
	void answer();
	void forget(connection *client);

  private:
	struct Ping {
		connection *client;
		json_int_t id;
		WP<CXDGWMBase> app;
		uint32_t serial; // 0 once it has been answered
		json_int_t x11Window;
		bool isSent;
	};
	std::list<Ping> pending;
	std::optional<X11Pinger> x11Pinger;
	/* A ping waits for the configure events that Hyprland sends when it is idle, and an X11 app's answer is
	 * polled. */
	Timer poll{[this] { sendDue(); }};

	void sendDue();
	std::optional<bool> advance(Ping &ping);
};

} // namespace hands
