// Lifts a line of text off its background, and takes out what is drawn through it.
#include "ink.h"

#include <cmath>
#include <map>

namespace
{

// Above and below a line, a gradient differs by less than this.
constexpr int MAX_GRADIENT = 24;
constexpr int FAINT = 48, HALF = 100, SOLID = 150, STRONG = 200;

Colour commonest(const Picture &picture, const Rect &box)
{
	std::map<int, int> counts;
	Colour best{};
	int most = 0;
	for (int y = box.top - 1; y <= box.bottom; y++) {
		for (int x = box.left - 1; x <= box.right; x++) {
			const Colour colour = picture.at(x, y);
			const bool is_rim = y < box.top || y == box.bottom || x < box.left || x == box.right;
			int &count = counts[(colour.red >> 3) << 10 | (colour.green >> 3) << 5 | colour.blue >> 3];
			if ((count += is_rim ? 4 : 1) > most) {
				most = count;
				best = colour;
			}
		}
	}
	return best;
}

bool has_ink(const Ink &ink, int left, int right, int top, int bottom, int least = FAINT)
{
	for (int y = std::max(0, top); y < std::min(bottom, ink.box.height()); y++) {
		for (int x = std::max(0, left); x < std::min(right, ink.box.width()); x++) {
			if (ink.at(x, y) >= least) {
				return true;
			}
		}
	}
	return false;
}

// A caret is a thin stroke that stands out above and below all the letters, or is much stronger than they
// are, as on a placeholder.
void erase_caret(Ink &ink, double scale)
{
	const int width = ink.box.width(), height = ink.box.height();
	std::vector<int> columns;
	for (int x = 0; x < width; x++) {
		int solid = 0;
		for (int y = 0; y < height; y++) {
			solid += ink.at(x, y) >= SOLID;
		}
		if (solid >= height - 1) {
			columns.push_back(x);
		}
	}
	if (columns.empty() || height < 12 * scale || columns.back() - columns[0] >= std::max(2, height / 10)) {
		return;
	}
	const int left = columns[0], right = columns.back() + 1;
	auto has_other_ink = [&](int bottom, int least) {
		return has_ink(ink, 0, left - 1, 0, bottom, least) ||
		       has_ink(ink, right + 1, width, 0, bottom, least);
	};
	if (has_other_ink(2, FAINT) && has_other_ink(height, STRONG)) {
		return;
	}
	for (int y = 0; y < height; y++) {
		const uint8_t beside =
		    std::min(left > 0 ? ink.at(left - 1, y) : 0, right < width ? ink.at(right, y) : 0);
		std::fill(&ink.at(left, y), &ink.at(left, y) + right - left, beside);
	}
}

// The underline of a mnemonic makes an E of an F. An underscore stays, as no letter stands on it.
void erase_underlines(Ink &ink, double scale)
{
	const int width = ink.box.width(), height = ink.box.height(), reach = std::ceil(2 * scale);
	const int baseline = baseline_of(ink);
	for (int y = std::max(baseline, height * 2 / 3); y < height; y++) {
		for (int x = 0, end; x < width; x = end + 1) {
			for (end = x; end < width && ink.at(end, y) >= SOLID;) {
				end++;
			}
			const int length = end - x;
			const bool is_apart = y > baseline && !has_ink(ink, x, end + 1, baseline, baseline + 1, HALF);
			const bool is_long = length > 1.5 * height;
			if (length >= 3 * scale && (is_apart || is_long) &&
			    has_ink(ink, x + length / 4, end - length / 4, baseline - 2 * reach, baseline, SOLID)) {
				for (int column = std::max(0, x - 1); column < std::min(width, end + 1); column++) {
					ink.at(column, y) = 0;
				}
			}
		}
	}
}

} // namespace

Ink lift_ink(const Picture &picture, const Rect &line)
{
	Ink ink{{line.left - 1, line.top, line.right + 1, line.bottom}, {}};
	const int width = ink.box.width(), height = ink.box.height();
	ink.values.resize(size_t(width) * height);
	const Colour usual = commonest(picture, line);
	int strongest = 1;
	for (int x = 0; x < width; x++) {
		// Selected text has a background of its own.
		const Colour above = picture.at(ink.box.left + x, line.top - 1);
		const Colour below = picture.at(ink.box.left + x, line.bottom);
		const bool is_even = difference(above, below) < MAX_GRADIENT;
		for (int y = 0; y < height; y++) {
			const Colour colour = picture.at(ink.box.left + x, line.top + y);
			const int value = is_even ? std::min(difference(colour, above), difference(colour, below))
			                          : difference(colour, usual);
			ink.at(x, y) = value;
			strongest = std::max(strongest, value);
		}
	}
	for (uint8_t &value : ink.values) {
		value = value * 16 < strongest ? 0 : value * 255 / strongest;
	}
	erase_caret(ink, picture.scale);
	erase_underlines(ink, picture.scale);
	return slice(ink, 0, width);
}

int baseline_of(const Ink &ink)
{
	std::vector<int> strokes(ink.box.height());
	for (int y = 0; y < ink.box.height(); y++) {
		for (int x = 0; x < ink.box.width(); x++) {
			strokes[y] += ink.at(x, y) >= HALF && (x == 0 || ink.at(x - 1, y) < HALF);
		}
	}
	// Below the baseline, few strokes cross a row.
	const int most = strokes.empty() ? 0 : *std::max_element(strokes.begin(), strokes.end());
	int baseline = ink.box.height();
	while (baseline > 0 && strokes[baseline - 1] * 3 <= most) {
		baseline--;
	}
	return baseline;
}

bool has_underscore_at(const Ink &ink, int column)
{
	const int baseline = baseline_of(ink), height = ink.box.height();
	int length = 0;
	for (int x = column - baseline; x < column + baseline; x++) {
		const bool is_low = has_ink(ink, x, x + 1, baseline, height) && !has_ink(ink, x, x + 1, 0, baseline);
		length = is_low ? length + 1 : 0;
		if (length >= std::max(3.0, 0.4 * baseline)) {
			return true;
		}
	}
	return false;
}

Ink slice(const Ink &ink, int left, int right)
{
	int top = 0, bottom = ink.box.height();
	while (left < right && !has_ink(ink, left, left + 1, top, bottom, 1)) {
		left++;
	}
	while (left < right && !has_ink(ink, right - 1, right, top, bottom, 1)) {
		right--;
	}
	while (top < bottom && !has_ink(ink, left, right, top, top + 1)) {
		top++;
	}
	while (top < bottom && !has_ink(ink, left, right, bottom - 1, bottom)) {
		bottom--;
	}
	Ink part{{ink.box.left + left, ink.box.top + top, ink.box.left + right, ink.box.top + bottom}, {}};
	for (int y = top; y < bottom; y++) {
		const auto row = ink.values.begin() + y * ink.box.width();
		part.values.insert(part.values.end(), row + left, row + right);
	}
	return part;
}

std::vector<std::pair<int, int>> find_runs(const Ink &ink, int min_gap)
{
	std::vector<std::pair<int, int>> runs;
	for (int x = 0; x < ink.box.width(); x++) {
		if (!has_ink(ink, x, x + 1, 0, ink.box.height())) {
			continue;
		}
		if (runs.empty() || x - runs.back().second >= min_gap) {
			runs.push_back({x, x});
		}
		runs.back().second = x + 1;
	}
	return runs;
}
