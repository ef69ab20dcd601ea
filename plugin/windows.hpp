// The desktop's windows and their surfaces, in the terms of the seat protocol.
#pragma once

#include "hyprland.hpp"
#include "protocol.hpp"

struct window {
	json_int_t id;
	PHLWINDOWREF view;
	pid_t pid;
	/* While a seat has it: whether its wishes for the focus were ignored before. */
	std::optional<bool> wasIgnored = {};
};

namespace hands
{

using Surface = SP<CWLSurfaceResource>;

struct PlacedSurface {
	Surface surface;
	CBox bounds, geometry;
	const char *kind;
	Surface parent;
	bool grab;
};

struct Hit {
	window *owner = nullptr;
	Surface surface = nullptr;
	Vector2D local = {};
};

struct Screen {
	CBox area; // of all monitors, in Hyprland's coordinates
	double scale;
};

Screen screen();

Surface surfaceOf(const window &subject);
window *parentOf(const window &subject);
CBox boundsOf(const window &subject);

/* Bottom first, with its popups. */
std::vector<PlacedSurface> surfacesOf(const window &subject);

/* The window whose menu or tooltip this X11 view is. */
window *ownerOfPopup(PHLWINDOW view);
bool isX11Popup(PHLWINDOW view);

Hit hitTest(const std::vector<window *> &stack, Vector2D point);

json_t *boxToJson(CBox box);
json_t *describe(const window &subject, bool isActive, bool isForeign);

} // namespace hands
