#ifndef HANDS_OCR_LINES_H
#define HANDS_OCR_LINES_H

#include "picture.h"

// Where there may be a line of text.
std::vector<Rect> find_lines(const Picture &picture);

#endif
