#ifndef HANDS_OCR_INK_H
#define HANDS_OCR_INK_H

#include "picture.h"

// A line of text without its colours: 0 is the background, and 255 the strongest ink.
struct Ink {
	Rect box;
	std::vector<uint8_t> values;

	// Within the box, from its corner.
	uint8_t &at(int x, int y)
	{
		return values[y * box.width() + x];
	}

	uint8_t at(int x, int y) const
	{
		return values[y * box.width() + x];
	}
};

Ink lift_ink(const Picture &picture, const Rect &line);

// The first row, within the box, that is below the feet of the letters.
int baseline_of(const Ink &ink);

// Whether a stroke that lies wholly below the baseline is within a letter's width of that column.
bool has_underscore_at(const Ink &ink, int column);

// The columns from `left` to `right`, without the empty rows and columns around them.
Ink slice(const Ink &ink, int left, int right);

// The runs of inked columns that are at least `min_gap` apart, within the box.
std::vector<std::pair<int, int>> find_runs(const Ink &ink, int min_gap);

#endif
