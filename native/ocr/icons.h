#ifndef HANDS_OCR_ICONS_H
#define HANDS_OCR_ICONS_H

#include "reader.h"

// The line's words, and apart from them what an icon at either end looks like.
std::vector<std::vector<Word>> read_line(const Picture &picture, const Rect &line, Reader &reader);

#endif
