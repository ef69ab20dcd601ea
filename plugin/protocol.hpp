// The parts that the plugin shares with native/seat.
#pragma once

#include <jansson.h>
#include <wayland-server.h>
#include <xkbcommon/xkbcommon.h>

extern "C" {
#include "input_events.h"
#include "keys.h"
#include "text.h"
#include "transfer.h"
}
