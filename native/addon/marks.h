#ifndef HANDS_OCR_MARKS_H
#define HANDS_OCR_MARKS_H

#include "../ocr/picture.h"

struct Marks {
	// Letters, runs of letters that touch, and icons.
	std::vector<Rect> glyphs;
	// The upright sides of borders, which no line of text crosses.
	std::vector<Rect> walls;
};

Marks find_marks(const Picture &picture);

#endif
