// The X server handles input before requests. Until it has handled those that give the person their focus and
// their stacking back, their input would reach a seat's window. If it is too slow to wait for, that input is
// held here, and sent once it has answered.
#pragma once

#include <deque>
#include <set>
#include <variant>

#include "loan.hpp"
#include "timer.hpp"

namespace hands
{

class X11Backlog
{
  public:
	/* No seat may move the X server's focus or stacking meanwhile. */
	bool isActive() const { return keyboard.client; }
	void begin(wl_client *xwayland);

	/* Keeps an event that Hyprland is about to send, and changes it into one that has no effect. */
	void hold(const wl_protocol_logger_message &event);

  private:
	using Modifiers = decltype(IKeyboard::m_modifiersState);
	struct KeyEvent {
		PHLWINDOWREF view;
		Modifiers modifiers;
		uint32_t time, code, state;
	};
	struct PointerEvent {
		WP<CWLSurfaceResource> surface;
		Vector2D local;
		int opcode;
		std::vector<wl_argument> arguments;
	};

	std::deque<std::variant<KeyEvent, PointerEvent>> events;
	Loan<CWLKeyboardResource> keyboard;
	Loan<CWLPointerResource> pointer;
	std::set<uint32_t> pressedKeys;
	bool isFrameOpen = false;
	Timer retry{[this] { flush(); }};

	void holdKey(const wl_protocol_logger_message &event);
	void holdPointerEvent(const wl_protocol_logger_message &event);
	bool send(const KeyEvent &event);
	bool send(PointerEvent &event);
	void movePointer(WP<CWLSurfaceResource> surface, Vector2D local);
	bool sendAll();
	void restoreKeyboard();
	void flush();
};

} // namespace hands
