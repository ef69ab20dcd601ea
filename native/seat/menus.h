#ifndef HANDS_MENUS_H
#define HANDS_MENUS_H

#include "window.h"

void menus_init(struct server *server);

void menus_handle(struct request *request);

#endif
