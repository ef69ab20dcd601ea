#pragma once

#include "loan.hpp"
#include "windows.hpp"

namespace hands
{

class Seat;

class Keyboard
{
  public:
	struct keys keys;
	Loan<CWLKeyboardResource> loan;

	Keyboard(Seat &owner);
	~Keyboard();

	/* Types in the person's layout, so that most text needs no other keymap. */
	void followLayout();

	/* Gives the window this keyboard, if its app takes one. False if the X server does not answer. */
	bool borrow(window &target);

	/* `next` is what Hyprland is about to send to the app, if that is the reason. */
	void giveBack(const wl_protocol_logger_message *next = nullptr);
	void noticeEvent(const wl_protocol_logger_message &event);

  private:
	Seat &seat;
	PHLWINDOWREF activated;
	bool hasOwnKeymap = false;
	bool needsSetup = false;

	void useLayout();
	void sendKeymap();
	void sendModifiers(key_modifiers modifiers);
	void sendKey(uint32_t code, bool down);
	void sendHeldKeysIfShared(bool down);
	void showActive(PHLWINDOW view);
};

} // namespace hands
