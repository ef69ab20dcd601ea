#ifndef HANDS_METHODS_H
#define HANDS_METHODS_H

#include "server.h"

extern const struct service SEAT_SERVICE;

#endif
