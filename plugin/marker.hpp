// Shows the person where a seat is acting: a line around its window, and a dot at its pointer.
#pragma once

#include "hyprland.hpp"

namespace hands
{

class Marker
{
  public:
	Marker();
	~Marker();
	void update();

  private:
	struct Mark {
		PHLWINDOWREF view;
		CBox box; // in Hyprland's coordinates
		bool isDot;
		bool operator==(const Mark &) const = default;
	};
	std::vector<Mark> marks;
	CHyprSignalListener stage;

	void draw();
	void damage();
};

} // namespace hands
