// What one client has of the desktop: the windows that it has claimed, and a keyboard, pointer and clipboard
// for them.
#pragma once

#include "clipboard.hpp"
#include "drag.hpp"
#include "keyboard.hpp"
#include "pointer.hpp"

namespace hands
{

class Seat
{
  public:
	struct connection *const connection;
	/* Bottom first. The order is the seat's alone: nothing is raised on the screen. */
	std::vector<window *> stack;
	window *active = nullptr;
	/* Where the windows of these processes and their descendants open. */
	std::map<pid_t, std::string> families;
	/* Windows that have opened on its behalf, until they are listed. */
	std::vector<PHLWINDOWREF> awaited;
	/* The menus that the seat has opened, outermost first. */
	std::vector<WP<CXDGPopupResource>> grabs;
	/* By process. */
	std::map<pid_t, int64_t> inputAt;
	int64_t usedAt = 0;
	bool hasTypedInX11 = false;
	/* Of the input request that is being served. */
	bool hasDeliveredPart = false;
	json_t *announced = json_array();
	Clipboard clipboard{*this};
	Drag drag;
	Keyboard keyboard{*this};
	Pointer pointer{*this};

	Seat(struct connection *client) : connection(client) {}
	~Seat();

	bool has(const window *subject) const { return std::ranges::contains(stack, subject); }

	/* The workspace of the family that the process is in, or null. */
	const std::string *familyOf(pid_t pid) const;

	/* With its dialogs. */
	void claim(window &subject);
	void release(window &subject);
	void activate(window &subject);
	void dismissMenus();

	/* Lets go of all keys and buttons. */
	void releaseAll();
	void giveBack();
	void settle();

  private:
	json_t *announcedOwn = json_array();

	void announce();
};

} // namespace hands
