#ifndef HANDS_OCR_PICTURE_H
#define HANDS_OCR_PICTURE_H

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

struct Colour {
	uint8_t red, green, blue, alpha;
};

inline int difference(Colour a, Colour b)
{
	return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

// The right and the bottom are just outside it.
struct Rect {
	int left, top, right, bottom;

	int width() const
	{
		return right - left;
	}

	int height() const
	{
		return bottom - top;
	}

	void include(const Rect &other)
	{
		*this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
		         std::max(bottom, other.bottom)};
	}
};

struct Picture {
	int width, height;
	// Its pixels for each logical one.
	double scale;
	// They belong to someone else.
	const Colour *pixels;

	// Beyond the edge, the edge goes on.
	Colour at(int x, int y) const
	{
		return pixels[size_t(std::clamp(y, 0, height - 1)) * width + std::clamp(x, 0, width - 1)];
	}
};

#endif
