// A window that opens on a seat's behalf floats on its app's workspace, and takes nothing from the person.
#pragma once

#include "windows.hpp"

namespace hands::placement
{

/* As it is made, as it is about to show, and once it does. */
void prepare(PHLWINDOW view);
void place(PHLWINDOW view);
void adopt(window &opened);

} // namespace hands::placement
