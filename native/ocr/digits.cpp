// A reading of numbers that owes nothing to Tesseract. It takes a dotted or slashed 0 for a 6, an 8 or a 9,
// and a small comma for a point, and is sure of it.
#include "digits.h"

#include <cmath>

namespace
{

// The share of its strongest row that the weakest row of a side has. A 0 has even sides, where the others
// have a waist or an opening.
constexpr double MIN_EVEN_SIDE = 0.74, MAX_BROKEN_SIDE = 0.45;
constexpr int TAIL = 64;

bool is_digit(char character)
{
	return character >= '0' && character <= '9';
}

// Small glyphs touch through their smoothing, and thin ones fall apart, so several strengths of ink are
// tried.
std::vector<Ink> split_glyphs(const Ink &word, size_t count)
{
	for (const int least : {48, 24, 96, 144}) {
		std::vector<Ink> glyphs;
		for (int x = 0, start = 0; x <= word.box.width(); x++) {
			bool is_inked = false;
			for (int y = 0; x < word.box.width() && y < word.box.height(); y++) {
				is_inked |= word.at(x, y) >= least;
			}
			if (!is_inked && x > start) {
				glyphs.push_back(slice(word, start, x));
			}
			start = is_inked ? start : x + 1;
		}
		if (glyphs.size() == count) {
			return glyphs;
		}
	}
	return {};
}

// Between its two curved ends, how much of its ink the outer edge of a side keeps in the weakest row.
double evenness(const Ink &glyph, bool is_left)
{
	const int width = glyph.box.width(), height = glyph.box.height();
	// In pixels, of which the last counts in part.
	const double depth = std::max(1.3, 0.2 * width);
	double least = HUGE_VAL, most = 1;
	for (int y = std::lround(0.25 * height); y < std::lround(0.75 * height); y++) {
		double sum = 0;
		for (int step = 0; step < std::min<double>(depth, width); step++) {
			sum += std::min(1.0, depth - step) * glyph.at(is_left ? step : width - 1 - step, y);
		}
		least = std::min(least, sum);
		most = std::max(most, sum);
	}
	return least / most;
}

// The row below its lowest pixel that has at least that much ink.
int foot_of(const Ink &glyph, int least)
{
	const auto last = std::find_if(glyph.values.rbegin(), glyph.values.rend(),
	                               [&](uint8_t value) { return value >= least; });
	const int count = glyph.values.rend() - last;
	return glyph.box.top + (count + glyph.box.width() - 1) / glyph.box.width();
}

} // namespace

std::string number_in(const std::string &text)
{
	const size_t first = text.find_first_of("0123456789");
	if (first == std::string::npos) {
		return "";
	}
	const size_t start = first > 0 && text[first - 1] == '-' ? first - 1 : first;
	return text.substr(start, text.find_last_of("0123456789") + 1 - start);
}

bool has_glyphs_for(const Ink &word, const std::string &text)
{
	return !split_glyphs(word, text.size()).empty();
}

std::string read_outlines(const Ink &word, const std::string &text)
{
	const std::vector<Ink> glyphs = split_glyphs(word, text.size());
	std::string read = text;
	for (size_t index = 0; index < glyphs.size(); index++) {
		const Ink &glyph = glyphs[index];
		const char character = text[index];
		if (character == '0' || character == '6' || character == '8' || character == '9') {
			const double weakest = std::min(evenness(glyph, true), evenness(glyph, false));
			if (weakest >= MIN_EVEN_SIDE) {
				read[index] = '0';
			} else if (character == '0' && weakest <= MAX_BROKEN_SIDE) {
				read[index] = '8';
			}
		} else if ((character == '.' || character == ',') && index > 0 && is_digit(text[index - 1])) {
			read[index] = foot_of(glyph, TAIL) > foot_of(glyphs[index - 1], TAIL) ? ',' : '.';
		}
	}
	return read;
}
