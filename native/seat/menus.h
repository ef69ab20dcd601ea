#ifndef HANDS_MENUS_H
#define HANDS_MENUS_H

#include "window.h"

/* With `is_global`, apps are told that the desktop shows their menu bars. */
void menus_init(struct server *server, bool is_global);

void menus_handle(struct request *request);

#endif
