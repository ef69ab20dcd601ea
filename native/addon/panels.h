#ifndef HANDS_OCR_PANELS_H
#define HANDS_OCR_PANELS_H

#include "../ocr/picture.h"

// What may be a toast, a chip or a tooltip: the boxes between a straight top and a bottom that is like it.
std::vector<Rect> find_panels(const Picture &picture);

#endif
