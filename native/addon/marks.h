#ifndef HANDS_OCR_MARKS_H
#define HANDS_OCR_MARKS_H

#include "../ocr/picture.h"

struct Marks {
	// Letters, runs of letters that touch, and icons.
	std::vector<Rect> glyphs;
	// The upright sides of borders, which no line of text crosses.
	std::vector<Rect> walls;
};

// `wanted` is 1 or 0 for each pixel. What lies wholly in unwanted pixels is passed over.
Marks find_marks(const Picture &picture, const std::vector<uint8_t> &wanted);

#endif
