#ifndef HANDS_PICTURE_H
#define HANDS_PICTURE_H

#include "surface.h"

/* Brings surface.picture up to date with the buffer just committed, and gives that buffer back to the app. */
void picture_update(struct surface *surface);
void picture_drop(struct surface *surface);

#endif
