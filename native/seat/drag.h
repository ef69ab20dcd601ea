#ifndef HANDS_DRAG_H
#define HANDS_DRAG_H

#include "window.h"

void drag_init(struct server *server);
void drag_handle(struct request *request);

/* Begins a drag of a client's own content, with the left button held. */
void drag_handle_start(struct request *request);

/* Ends a drag without a drop, which releasing the button would be. */
void drag_cancel(struct server *server);

#endif
