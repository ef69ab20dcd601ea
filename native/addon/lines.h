#ifndef HANDS_OCR_LINES_H
#define HANDS_OCR_LINES_H

#include "../ocr/picture.h"

struct Region {
	Rect box;
	bool is_wanted;
	// Of a text or a control: a panel that lies over it is searched by itself, whatever is wanted there.
	bool may_be_covered;
};

// The boxes of what may be lines of text, from the top. A glyph is left out if the last region that it lies
// in is not wanted.
std::vector<Rect> find_lines(const Picture &picture, const std::vector<Region> &regions);

#endif
