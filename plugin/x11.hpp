// X11 apps share one connection to Hyprland. The X server picks among them by its own focus and stacking.
#pragma once

#include "windows.hpp"

namespace hands::x11
{

bool isXWayland(wl_client *client);
bool isAlive();

/* `type` is the end of a _NET_WM_WINDOW_TYPE atom's name. */
bool hasType(SP<CXWaylandSurface> surface, const std::string &type);
bool isMenu(SP<CXWaylandSurface> surface);

/* Waits briefly until the X server has handled all that it was sent, on both of its sockets. */
bool catchUp();

/* Those that were read while waiting. Hyprland looks for events only when more come. */
void handleEvents();

/* These two return false if the X server does not answer. Null takes the focus from all. */
bool focus(PHLWINDOW view, bool isForPerson = false);
bool raise(const window &subject);
bool isOnTop(const window &subject);

/* Puts the windows that the person sees back on top. False if the X server does not answer. */
bool lower();

} // namespace hands::x11
