#include "server.hpp"

#include <filesystem>
#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include "methods.hpp"
#include "placement.hpp"

namespace hands
{

Server *server;

constexpr int POLL_INTERVAL = 100;

/* In milliseconds: for how long after input an app that the person shares may be answering it. */
constexpr int64_t ANSWER_TIME = 5000;

/* For this long after a command of the person's, the app may not have got to it, whatever a seat has sent
 * since. */
constexpr int64_t PERSONS_LEAD = 500;

uint32_t nextSerial() { return wl_display_next_serial(g_pCompositor->m_wlDisplay); }

pid_t pidOf(wl_client *client)
{
	pid_t pid;
	wl_client_get_credentials(client, &pid, nullptr, nullptr);
	return pid;
}

int unreadBytes(wl_client *client)
{
	int count = 0;
	ioctl(wl_client_get_fd(client), SIOCOUTQ, &count);
	return count;
}

Server::Server(HANDLE plugin) : settings(plugin), folder(g_pCompositor->m_instancePath + "/hands") {}

void Server::start()
{
	endpoint.service = &SERVICE;
	endpoint.loop = g_pCompositor->m_wlEventLoop;
	/* The folder is there already if another copy of the plugin is loaded. */
	if (mkdir(folder.c_str(), 0700) < 0) {
		throw std::system_error(errno, std::generic_category(), folder);
	}
	if (!endpoint_listen(&endpoint, (folder + "/seat").c_str()) || !spareKeymap) {
		auto error = std::system_error(errno, std::generic_category(), "cannot listen in " + folder);
		stop();
		throw error;
	}
	auto &events = Event::bus()->m_events.window;
	listeners = {
	    hyprland::onViewMade(placement::prepare),
	    events.openEarly.listen(placement::place),
	    events.close.listen([this](PHLWINDOW view) { noticeClose(view); }),
	    events.title.listen([this] { settleSoon(); }),
	};
}

void Server::stop()
{
	endpoint_close(&endpoint);
	listeners.clear();
	if (idle) {
		wl_event_source_remove(idle);
	}
	xkb_keymap_unref(spareKeymap);
	json_decref(announcedScreen);
	std::error_code ignored;
	std::filesystem::remove_all(folder, ignored);
}

const char *Server::whyTakenOver() const
{
	if (g_pSessionLockManager->isSessionLocked()) {
		return "the screen is locked";
	}
	return isStopped ? "a person has stopped hands" : nullptr;
}

window *Server::windowOf(PHLWINDOW view)
{
	auto found = std::ranges::find_if(windows, [&](auto &each) { return view && each.view.lock() == view; });
	return found == windows.end() ? nullptr : &*found;
}

window *Server::windowWith(json_int_t id)
{
	auto found = std::ranges::find(windows, id, &window::id);
	return found == windows.end() ? nullptr : &*found;
}

bool Server::isClaimed(const window &subject) const
{
	return std::ranges::any_of(seats, [&](auto &seat) { return seat.has(&subject); });
}

Seat &Server::seatOf(request *request)
{
	if (!traffic) {
		traffic.emplace();
	}
	auto found = std::ranges::find(seats, request->connection, &Seat::connection);
	return found == seats.end() ? seats.emplace_back(request->connection) : *found;
}

void Server::forget(connection *client)
{
	pings.forget(client);
	unlink(frameFileOf(client).c_str());
	seats.remove_if([&](auto &seat) { return seat.connection == client; });
	settle();
	stopWatchingIfUnused();
}

void Server::stopWatchingIfUnused()
{
	if (seats.empty() && !x11Backlog.isActive()) {
		traffic.reset();
	}
}

Seat *Server::seatBehind(pid_t pid, const window *origin)
{
	auto focused = Desktop::focusState()->window();
	bool isPersonThere =
	    focused && (origin ? origin->view.lock() == focused : hyprland::pidOf(focused) == pid);
	int64_t since = std::max(monotonic_milliseconds() - ANSWER_TIME,
	                         personsCommand.pid == pid ? personsCommand.at + PERSONS_LEAD : 0);
	auto hasActed = [&](Seat &seat) {
		return (!origin || seat.has(origin)) && seat.inputAt.contains(pid) && seat.inputAt[pid] > since;
	};
	auto isAlone = [&](Seat &seat) {
		return !isPersonThere && (origin ? seat.has(origin) : bool(seat.familyOf(pid)));
	};
	auto found = std::ranges::find_if(seats, hasActed);
	found = found == seats.end() ? std::ranges::find_if(seats, isAlone) : found;
	return found == seats.end() ? nullptr : &*found;
}

void Server::removeWindow(window &gone)
{
	for (auto &seat : seats) {
		seat.release(gone);
	}
	windows.remove_if([&](auto &each) { return &each == &gone; });
}

void Server::noticeClose(PHLWINDOW view)
{
	std::erase_if(x11Popups, [&](auto &popup) { return popup.first.lock() == view; });
	if (auto *gone = windowOf(view)) {
		removeWindow(*gone);
	}
	settleSoon();
}

static bool isShown(PHLWINDOW view)
{
	return validMapped(view) && view->wlSurface()->resource() &&
	       (hyprland::xdgOf(view) || hyprland::x11Of(view));
}

/* A claimed window paints although it is hidden, and cannot ask for the person's focus. */
static void keepAwake(window &subject, bool isClaimed)
{
	auto view = subject.view.lock();
	if (isClaimed) {
		view->setSuspended(false);
		subject.wasIgnored = subject.wasIgnored.value_or(hyprland::ignoreActivation(view, true));
	} else if (auto wasIgnored = std::exchange(subject.wasIgnored, {})) {
		view->setSuspended(view->isHidden() || !view->m_workspace || !hyprland::isVisible(view->m_workspace));
		hyprland::ignoreActivation(view, *wasIgnored);
	}
}

void Server::updateWindows()
{
	std::erase_if(x11Popups, [](auto &popup) { return !isShown(popup.first.lock()); });
	for (auto each = windows.begin(); each != windows.end();) {
		auto &subject = *each++;
		if (!isShown(subject.view.lock())) {
			removeWindow(subject);
		}
	}
	std::vector<PHLWINDOW> fresh;
	std::ranges::copy_if(hyprland::views(), std::back_inserter(fresh),
	                     [&](auto &view) { return isShown(view) && !isX11Popup(view) && !windowOf(view); });
	std::ranges::sort(fresh, {}, hyprland::birthOf);
	for (auto &view : fresh) {
		placement::adopt(windows.emplace_back(++lastId, view, hyprland::pidOf(view)));
	}
	claimedApps.clear();
	for (auto &each : windows) {
		keepAwake(each, isClaimed(each));
		if (isClaimed(each)) {
			claimedApps.insert(surfaceOf(each)->client());
		}
	}
}

void Server::interrupt()
{
	epoch++;
	for (auto &seat : seats) {
		seat.releaseAll();
	}
	endpoint_broadcast(&endpoint, json_pack("{ss sI}", "event", "epoch", "epoch", epoch));
}

void Server::updateControl()
{
	const char *why = whyTakenOver();
	if (std::exchange(announcedTakeover, why) == why) {
		return;
	}
	interrupt();
	for (auto &seat : seats) {
		seat.giveBack();
	}
	endpoint_broadcast(&endpoint,
	                   json_pack("{ss sb ss*}", "event", "control", "person", why != nullptr, "why", why));
}

json_t *describeScreen()
{
	auto [area, scale] = screen();
	return json_pack("{si si sf}", "width", int(area.w), "height", int(area.h), "scale", scale);
}

void Server::updateScreen()
{
	json_t *now = describeScreen();
	if (!json_equal(now, announcedScreen)) {
		endpoint_broadcast(&endpoint, json_pack("{ss sO}", "event", "screen", "screen", now));
	}
	json_decref(std::exchange(announcedScreen, now));
}

void Server::settle()
{
	if (std::exchange(isSettling, true)) {
		return;
	}
	if (traffic) {
		traffic->unhide();
	}
	updateScreen();
	updateWindows();
	updateControl();
	for (auto &seat : seats) {
		seat.settle();
	}
	frames.settle();
	marker.update();
	pings.answer();
	if (!seats.empty()) {
		poll.setUnlessSet(POLL_INTERVAL);
	}
	isSettling = false;
}

void Server::settleSoon()
{
	auto run = [](void *) {
		server->idle = nullptr;
		server->settle();
	};
	if (!idle && !seats.empty()) {
		idle = wl_event_loop_add_idle(endpoint.loop, run, nullptr);
	}
}

} // namespace hands
