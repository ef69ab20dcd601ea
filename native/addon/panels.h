#ifndef HANDS_OCR_PANELS_H
#define HANDS_OCR_PANELS_H

#include "lines.h"

// The toasts, chips and tooltips that lie over the text of these regions, and may show another.
std::vector<Rect> find_covers(const Picture &picture, const std::vector<Region> &regions);

#endif
