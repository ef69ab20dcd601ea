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

inline int shared_rows(const Rect &a, const Rect &b)
{
	return std::min(a.bottom, b.bottom) - std::max(a.top, b.top);
}

inline int gap_between(const Rect &a, const Rect &b)
{
	return std::max(a.left, b.left) - std::min(a.right, b.right);
}

inline bool holds(const Rect &outer, const Rect &inner, int slack)
{
	return inner.left >= outer.left - slack && inner.right <= outer.right + slack &&
	       inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack;
}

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
