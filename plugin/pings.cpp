#include "pings.hpp"

#include "server.hpp"
#include "x11.hpp"

namespace hands
{

/* Pings that an app does not read would fill its socket in the end. */
constexpr size_t MAX_PINGS = 1024;

void Pings::handle(request *request)
{
	if (pending.size() >= MAX_PINGS) {
		request_fail(request, "failed", "%zu pings are waiting for their answers", MAX_PINGS);
		return;
	}
	auto xdg = hyprland::xdgOf(request->window->view.lock());
	pending.push_back({request->connection, json_integer_value(request->id),
	                   xdg ? xdg->m_owner : WP<CXDGWMBase>{}, nextSerial(), xdg ? 0 : request->window->id,
	                   false});
	server->frames.sendDone();
	poll.setUnlessSet(1);
}

void Pings::sendDue()
{
	for (auto &ping : pending) {
		if (ping.app && !std::exchange(ping.isSent, true)) {
			ping.app->m_resource->sendPing(ping.serial);
		}
	}
	answer();
}

void Pings::noticePong(wl_client *client, uint32_t serial)
{
	auto isFor = [&](Ping &ping) { return ping.app && ping.app->client() == client; };
	auto answered =
	    std::ranges::find_if(pending, [&](Ping &ping) { return isFor(ping) && ping.serial == serial; });
	if (answered != pending.end()) {
		answered->serial = 0;
		server->settleSoon();
	}
}

std::optional<bool> Pings::advance(Ping &ping)
{
	if (!ping.x11Window) {
		return ping.serial && ping.app ? std::nullopt : std::optional(ping.serial == 0);
	}
	auto *subject = server->windowWith(ping.x11Window);
	if (!subject || !x11::isAlive()) {
		return false;
	}
	if (!x11Pinger || x11Pinger->isBroken()) {
		x11Pinger.emplace();
	}
	/* The ping must not overtake the input that came before it. */
	if (!ping.isSent && x11::catchUp()) {
		auto surface = hyprland::x11Of(subject->view.lock());
		if (!std::ranges::contains(surface->m_protocols, HYPRATOMS["_NET_WM_PING"])) {
			return true;
		}
		ping.isSent = x11Pinger->send(surface->m_xID, ping.serial);
	}
	if (ping.serial == 0) {
		return true;
	}
	poll.setUnlessSet(2);
	return std::nullopt;
}

void Pings::answer()
{
	for (uint32_t serial : x11Pinger ? x11Pinger->answers() : std::vector<uint32_t>{}) {
		if (auto answered = std::ranges::find(pending, serial, &Ping::serial); answered != pending.end()) {
			answered->serial = 0;
		}
	}
	for (auto ping = pending.begin(); ping != pending.end();) {
		/* A lease lasts until the app has handled what it was for. */
		std::ranges::find(server->seats, ping->client, &Seat::connection)->usedAt = monotonic_milliseconds();
		auto outcome = advance(*ping);
		if (outcome) {
			connection_send(ping->client,
			                json_pack("{sI s{sb}}", "id", ping->id, "result", "answered", *outcome));
		}
		ping = outcome ? pending.erase(ping) : std::next(ping);
	}
	endpoint_flush(&server->endpoint);
}

void Pings::forget(connection *client)
{
	pending.remove_if([&](Ping &ping) { return ping.client == client; });
	if (pending.empty()) {
		x11Pinger.reset();
	}
}

} // namespace hands
