#pragma once

#include "loan.hpp"
#include "windows.hpp"

namespace hands
{

class Seat;

/* Either surface may be null. */
void movePointerFocus(CWLPointerResource &device, CWlSurface *from, CWlSurface *to, Vector2D local,
                      bool withMotion = true);

class Pointer
{
  public:
	Loan<CWLPointerResource> loan;
	std::optional<Vector2D> point;
	/* The person's pointer came into the app while a button was held. */
	bool wasCutOff = false;

	Pointer(Seat &owner) : seat(owner) {}

	bool isPressed() const { return !held.empty(); }

	/* Tells the app under the pointer where that is. False if the person holds a button in that app. */
	bool refocus(bool withMotion = true);
	window *windowUnder() const;

	/* A window that the person moves takes the pointer along, so that a press finds what was aimed at. */
	void followLayout();

	void button(uint32_t code, bool down);
	void wheel(Vector2D notches);
	void glide(Vector2D notches);
	void releaseAll();

	/* `next` is what Hyprland is about to send to the app, if that is the reason. */
	void giveBack(const wl_protocol_logger_message *next = nullptr);

	/* The same, for a pointer that may be in the middle of a gesture. */
	void cutOff(const wl_protocol_logger_message *next = nullptr);

  private:
	Seat &seat;
	std::vector<uint32_t> held;
	json_int_t over = 0; // a window
	Vector2D corner;     // of that window

	Hit pick();
	bool borrow(const Hit &hit, bool withMotion);
	void turnWheel(wl_pointer_axis axis, double notches);
};

} // namespace hands
