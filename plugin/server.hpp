#pragma once

#include <list>
#include <set>

#include "frames.hpp"
#include "marker.hpp"
#include "painter.hpp"
#include "pings.hpp"
#include "seat.hpp"
#include "settings.hpp"
#include "traffic.hpp"
#include "x11.hpp"
#include "x11_backlog.hpp"

namespace hands
{

class Server
{
  public:
	Settings settings;
	struct endpoint endpoint {
	};
	/* Holds the socket and the frames. */
	const std::string folder;
	/* For a desktop that has no keyboard. */
	xkb_keymap *const spareKeymap = keymap_create_base("us");

	/* Oldest first. */
	std::list<window> windows;
	/* Each with the id of its owner. */
	std::vector<std::pair<PHLWINDOWREF, json_int_t>> x11Popups;
	std::list<Seat> seats;
	std::set<wl_client *> claimedApps;
	/* It starts from the clock, so that ids are not reused once the plugin has been loaded again. */
	json_int_t lastId = monotonic_milliseconds();
	json_int_t epoch = 1;
	uint32_t skippedTime = 0;
	bool isStopped = false;
	struct {
		pid_t pid = 0;
		int64_t at = 0;
	} personsCommand;

	Frames frames;
	Pings pings;
	Painter painter;
	Marker marker;
	X11Backlog x11Backlog;

	Server(HANDLE plugin);
	void start();
	void stop();

	/* The timestamp for an input event, in milliseconds. */
	uint32_t time() const { return monotonic_milliseconds() + skippedTime; }
	const char *whyTakenOver() const;

	window *windowOf(PHLWINDOW view);
	window *windowWith(json_int_t id);
	bool isClaimed(const window &subject) const;

	/* Made at its first use. */
	Seat &seatOf(request *request);
	void forget(connection *client);
	void stopWatchingIfUnused();

	/* The seat whose input, and not the person's, an app is answering. `origin` is the window that it does so
	 * from. */
	Seat *seatBehind(pid_t pid, const window *origin = nullptr);

	void interrupt();
	void settle();
	void settleSoon();
	void handleX11Soon() { x11Events.setUnlessSet(1); }

  private:
	std::vector<CHyprSignalListener> listeners;
	std::optional<Traffic> traffic;
	wl_event_source *idle = nullptr;
	/* Nothing tells that a window has moved, or that a lease is over. */
	Timer poll{[this] { settle(); }};
	Timer x11Events{x11::handleEvents};
	bool isSettling = false;
	const char *announcedTakeover = nullptr;
	json_t *announcedScreen = nullptr;

	void removeWindow(window &gone);
	void noticeClose(PHLWINDOW view);
	void updateWindows();
	void updateControl();
	void updateScreen();
};

extern Server *server;

pid_t pidOf(wl_client *client);

/* Of those that it has been sent, with the kernel's overhead. */
int unreadBytes(wl_client *client);

json_t *describeScreen();

} // namespace hands
