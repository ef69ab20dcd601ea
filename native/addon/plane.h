#ifndef HANDS_PLANE_H
#define HANDS_PLANE_H

#include <cstddef>
#include <cstdint>
#include <vector>

// Compiled twice, and chosen by the processor when the addon is loaded.
#if defined(__x86_64__) && defined(__GLIBC__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

// RGBA bytes that belong to someone else.
struct Pixels {
	int width, height;
	const uint8_t *data;
};

// One channel of an image.
struct Plane {
	int width = 0, height = 0;
	std::vector<float> values;

	Plane() = default;
	Plane(int columns, int rows) : width(columns), height(rows), values(size_t(columns) * rows)
	{
	}

	float *row(int y)
	{
		return values.data() + size_t(y) * width;
	}

	const float *row(int y) const
	{
		return values.data() + size_t(y) * width;
	}
};

enum Channel { RED, GREEN, BLUE, ALPHA };

Plane channel_of(const Pixels &image, Channel channel, int left, int top, int width, int height);

// The brightness, from -128 to 127, which keeps sums of squares small.
Plane grey_of(const Pixels &image, int left, int top, int width, int height);
Plane half_grey_of(const Pixels &image);

// The mean of each block, of which the first has its corner at `left` and `top`.
Plane shrink(const Plane &plane, int factor, int left, int top, int width, int height);

// Each value is the mean of what it covers, or of one source pixel's worth around it. The shift is in new
// pixels.
Plane resample(const Plane &plane, int width, int height, float shift_x = 0, float shift_y = 0);

Plane blur(const Plane &plane, int passes);

#endif
