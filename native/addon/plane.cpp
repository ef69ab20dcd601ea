#include "plane.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace
{

// Four times the brightness.
inline int brightness(const uint8_t *pixel)
{
	uint32_t word;
	std::memcpy(&word, pixel, sizeof(word));
	return (word & 0xff) + (word >> 7 & 0x1fe) + (word >> 16 & 0xff);
}

// Resamples the rows, and gives them as columns.
Plane resample_across(const Plane &plane, int length, float shift)
{
	Plane result(plane.height, length);
	const float step = float(plane.width) / length, reach = std::max(step, 1.0f) / 2;
	for (int x = 0; x < length; x++) {
		const float middle = (x + 0.5f - shift) * step, from = middle - reach, to = middle + reach;
		for (int source = std::floor(from); source < to; source++) {
			const float share = (std::min(to, source + 1.0f) - std::max(from, float(source))) / (2 * reach);
			const int column = std::clamp(source, 0, plane.width - 1);
			for (int y = 0; y < plane.height; y++) {
				result.row(x)[y] += share * plane.row(y)[column];
			}
		}
	}
	return result;
}

Plane blur_across(const Plane &plane)
{
	Plane result(plane.height, plane.width);
	for (int y = 0; y < plane.height; y++) {
		const float *row = plane.row(y);
		for (int x = 0; x < plane.width; x++) {
			result.row(x)[y] =
			    (row[std::max(x - 1, 0)] + 2 * row[x] + row[std::min(x + 1, plane.width - 1)]) / 4;
		}
	}
	return result;
}

} // namespace

Plane channel_of(const Pixels &image, Channel channel, int left, int top, int width, int height)
{
	Plane plane(width, height);
	for (int y = 0; y < height; y++) {
		const uint8_t *source = image.data + (size_t(top + y) * image.width + left) * 4 + channel;
		for (int x = 0; x < width; x++) {
			plane.row(y)[x] = source[4 * x];
		}
	}
	return plane;
}

VECTORISED Plane grey_of(const Pixels &image, int left, int top, int width, int height)
{
	Plane plane(width, height);
	for (int y = 0; y < height; y++) {
		const uint8_t *source = image.data + (size_t(top + y) * image.width + left) * 4;
		float *target = plane.row(y);
		for (int x = 0; x < width; x++) {
			target[x] = brightness(source + 4 * x) / 4.0f - 128;
		}
	}
	return plane;
}

VECTORISED Plane half_grey_of(const Pixels &image)
{
	const int width = image.width / 2;
	Plane plane(width, image.height / 2);
	for (int y = 0; y < plane.height; y++) {
		const uint8_t *upper = image.data + size_t(2 * y) * image.width * 4, *lower = upper + image.width * 4;
		float *target = plane.row(y);
		for (int x = 0; x < width; x++) {
			const int sum = brightness(upper + 8 * x) + brightness(upper + 8 * x + 4) +
			                brightness(lower + 8 * x) + brightness(lower + 8 * x + 4);
			target[x] = sum / 16.0f - 128;
		}
	}
	return plane;
}

VECTORISED Plane shrink(const Plane &plane, int factor, int left, int top, int width, int height)
{
	Plane result(width, height);
	const float share = 1.0f / (factor * factor);
	for (int y = 0; y < height * factor; y++) {
		const float *source = plane.row(top + y) + left;
		float *target = result.row(y / factor);
		for (int within = 0; within < factor; within++) {
			for (int x = 0; x < width; x++) {
				target[x] += share * source[x * factor + within];
			}
		}
	}
	return result;
}

Plane resample(const Plane &plane, int width, int height, float shift_x, float shift_y)
{
	return resample_across(resample_across(plane, width, shift_x), height, shift_y);
}

Plane blur(const Plane &plane, int passes)
{
	return passes == 0 ? plane : blur(blur_across(blur_across(plane)), passes - 1);
}
