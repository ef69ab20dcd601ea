// The seat protocol's methods (docs/seat-protocol.md).
#pragma once

#include <string>

#include "protocol.hpp"

namespace hands
{

extern const service SERVICE;

void handleInput(request *request);
void handleActivate(request *request);
void handleCapture(request *request);

/* Of its last capture. */
std::string frameFileOf(connection *client);

} // namespace hands
