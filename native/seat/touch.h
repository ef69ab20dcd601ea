#ifndef HANDS_TOUCH_H
#define HANDS_TOUCH_H

#include "input_events.h"
#include "server.h"

/* Returns false once it has refused the request. */
bool touch_deliver(struct request *request, const struct input_step *event);

/* Ends the frame of the events before it, which happen at one moment for an app. */
void touch_end_frame(struct server *server);

/* Lifts the fingers in such a way that no app takes that for a tap. */
void touch_cancel_all(struct server *server);

#endif
