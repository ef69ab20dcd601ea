// Two keys that differ in one stroke still correlate at 0.97, so a place is judged by its worst small tile.
#include "likeness.h"

#include <algorithm>
#include <cmath>

#include "correlation.h"

namespace
{

// In logical pixels.
constexpr int TILE_SIZE = 6, RESCALED_TILE_SIZE = 8;
// In levels of a channel: what hovering may add to all of it, and to one tile more than to the rest.
constexpr float MAX_TINT = 40, MAX_LOCAL_TINT = 24;
// Hovering changes the contrast by less than this, and disabling by more.
constexpr float MAX_GAIN = 1.3;
// Errors are relative to the template's contrast, or to this where that is lower.
constexpr float MIN_CONTRAST = 64;
// A flat button gets a frame under the pointer.
constexpr int RIM = 3;
constexpr float RIM_IMPORTANCE = 0.4;
// At another scale, letters are drawn anew. These put the score of 0.8 between a calculator's keys and their
// lookalikes.
constexpr float ENLARGED_STRICTNESS = 0.5, SHRUNK_STRICTNESS = 0.6;
// Beyond this many pixels, a rescaled template is not tried with shifts.
constexpr int MAX_SHIFTED_AREA = 100'000;

struct Moments {
	float mean, deviation;
};

Moments moments_of(const Plane &plane, const Plane &weights)
{
	double total = 1e-6, sum = 0, squares = 0;
	for (size_t at = 0; at < plane.values.size(); at++) {
		total += weights.values[at];
		sum += weights.values[at] * plane.values[at];
		squares += weights.values[at] * plane.values[at] * plane.values[at];
	}
	const double mean = sum / total;
	return {float(mean), float(std::sqrt(std::max(0.0, squares / total - mean * mean)))};
}

Plane inverse_of(Plane alpha)
{
	for (float &value : alpha.values) {
		value = 1 - value;
	}
	return alpha;
}

void lay_over(Plane &plane, const Plane &alpha, float background)
{
	for (size_t at = 0; at < plane.values.size(); at++) {
		plane.values[at] = plane.values[at] * alpha.values[at] + background * (1 - alpha.values[at]);
	}
}

float contrast_of(const Colours &colours, const Plane &mask)
{
	float contrast = MIN_CONTRAST;
	for (const Plane &plane : colours) {
		float darkest = 255, lightest = 0;
		for (size_t at = 0; at < plane.values.size(); at++) {
			darkest = mask.values[at] > 0 ? std::min(darkest, plane.values[at]) : darkest;
			lightest = mask.values[at] > 0 ? std::max(lightest, plane.values[at]) : lightest;
		}
		contrast = std::max(contrast, lightest - darkest);
	}
	return contrast;
}

// What is left of the difference once a change of brightness and contrast has been allowed for.
Plane residue_of(const Plane &wanted, Plane seen, const Plane &mask)
{
	const Moments model = moments_of(wanted, mask), actual = moments_of(seen, mask);
	const float gain = std::clamp((actual.deviation + 1) / (model.deviation + 1), 1 / MAX_GAIN, MAX_GAIN);
	const float base = model.mean + std::clamp(actual.mean - model.mean, -MAX_TINT, MAX_TINT);
	for (size_t at = 0; at < seen.values.size(); at++) {
		seen.values[at] -= base + gain * (wanted.values[at] - model.mean);
	}
	return seen;
}

float peak_in_tile(const Plane &residue, const Plane &importance, int left, int top, int size)
{
	const int right = std::min(left + size, residue.width), bottom = std::min(top + size, residue.height);
	float total = 1e-6, sum = 0, peak = 0;
	for (int y = top; y < bottom; y++) {
		for (int x = left; x < right; x++) {
			total += importance.row(y)[x];
			sum += importance.row(y)[x] * residue.row(y)[x];
		}
	}
	const float tint = std::clamp(sum / total, -MAX_LOCAL_TINT, MAX_LOCAL_TINT);
	for (int y = top; y < bottom; y++) {
		for (int x = left; x < right; x++) {
			peak = std::max(peak, importance.row(y)[x] * std::abs(residue.row(y)[x] - tint));
		}
	}
	return peak;
}

Plane with_lighter_rim(Plane mask, int rim)
{
	for (int y = 0; std::min(mask.width, mask.height) >= 8 * rim && y < mask.height; y++) {
		for (int x = 0; x < mask.width; x++) {
			if (std::min({x, y, mask.width - 1 - x, mask.height - 1 - y}) < rim) {
				mask.row(y)[x] *= RIM_IMPORTANCE;
			}
		}
	}
	return mask;
}

} // namespace

Template::Template(const Pixels &source, float zoom, float frame_scale, bool has_one_colour)
    : is_shape(has_one_colour)
{
	const int width = std::max(1L, std::lround(source.width * zoom));
	const int height = std::max(1L, std::lround(source.height * zoom));
	auto whole = [&](Channel channel) {
		return channel_of(source, channel, 0, 0, source.width, source.height);
	};
	Variant original{{whole(RED), whole(GREEN), whole(BLUE)}, whole(ALPHA)};
	for (float &value : original.alpha.values) {
		value /= 255;
	}
	// What colour a transparent pixel has must not matter, also once it is mixed with its neighbours.
	for (Plane &plane : original.colours) {
		lay_over(plane, original.alpha, moments_of(plane, original.alpha).mean);
	}

	const bool is_rescaled = zoom != 1;
	const float coarse_pixel = std::max(1.0f, zoom);
	strictness = !is_rescaled ? 1 : zoom > 1 ? ENLARGED_STRICTNESS : SHRUNK_STRICTNESS;
	softness = is_rescaled ? std::lround(coarse_pixel * coarse_pixel) : 0;
	tile_size = 2 * std::lround((is_rescaled ? RESCALED_TILE_SIZE : TILE_SIZE) * frame_scale / 2);
	const Plane alpha = is_rescaled ? resample(original.alpha, width, height) : original.alpha;
	mask = Plane(width, height);
	for (size_t at = 0; at < mask.values.size(); at++) {
		mask.values[at] = is_shape || alpha.values[at] > 0.9f;
	}
	importance = with_lighter_rim(mask, std::lround(RIM * frame_scale));
	grey = is_shape ? original.alpha : grey_of(source, 0, 0, source.width, source.height);
	for (float &value : grey.values) {
		value = is_shape ? value * 255 - 128 : value;
	}
	if (!is_rescaled) {
		variants.push_back(std::move(original));
		return;
	}
	grey = resample(grey, width, height);
	const int reach = width * height > MAX_SHIFTED_AREA ? 0 : 2;
	for (int down = -reach; down <= reach; down++) {
		for (int across = -reach; across <= reach; across++) {
			auto moved = [&](const Plane &plane) {
				return blur(
				    resample(plane, width, height, across * coarse_pixel / 2, down * coarse_pixel / 2),
				    softness);
			};
			const auto &[red, green, blue] = original.colours;
			variants.push_back({{moved(red), moved(green), moved(blue)}, moved(original.alpha)});
		}
	}
}

float Template::likeness(const Pixels &frame, int left, int top) const
{
	Colours seen;
	for (Channel channel : {RED, GREEN, BLUE}) {
		seen[channel] = blur(channel_of(frame, channel, left, top, mask.width, mask.height), softness);
	}
	// For each tile, the error of the variant that fits it best.
	std::vector<float> errors;
	float correlation = 0;
	for (const auto &[colours, alpha] : variants) {
		Colours wanted = colours, residues;
		for (Channel channel : {RED, GREEN, BLUE}) {
			if (is_shape) {
				lay_over(wanted[channel], alpha, moments_of(seen[channel], inverse_of(alpha)).mean);
			}
			residues[channel] = residue_of(wanted[channel], seen[channel], mask);
		}
		correlation = std::max(correlation, Kernel(wanted[GREEN], mask).correlate(seen[GREEN], 0, 0));
		const float contrast = contrast_of(wanted, mask);
		size_t tile = 0;
		for (int y = 0; y < mask.height; y += tile_size / 2) {
			for (int x = 0; x < mask.width; x += tile_size / 2, tile++) {
				float peak = 0;
				for (const Plane &residue : residues) {
					peak = std::max(peak, peak_in_tile(residue, importance, x, y, tile_size));
				}
				errors.resize(std::max(errors.size(), tile + 1), 1);
				errors[tile] = std::min(errors[tile], peak / contrast);
			}
		}
	}
	const float error = strictness * *std::max_element(errors.begin(), errors.end());
	// With each tile shifted by itself, blurred blobs fit each other, so the whole has to correlate well too.
	return 1 - (softness > 0 ? std::max(error, 2 * (1 - correlation)) : error);
}
