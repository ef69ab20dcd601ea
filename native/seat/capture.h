#ifndef HANDS_CAPTURE_H
#define HANDS_CAPTURE_H

#include "window.h"

/* Paints the screen, or one window with its popups and nothing over them, into shared memory. */
void capture_handle(struct request *request);

#endif
