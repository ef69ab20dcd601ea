#include "panels.h"

#include <cstring>

namespace
{

// These are in logical pixels. A stroke of the text beneath may lengthen a side by the slack.
constexpr int MIN_WIDTH = 16, MIN_HEIGHT = 12, MAX_HEIGHT = 160, SLACK = 8;
// In logical pixels: how far the box of a text may reach out of its own panel.
constexpr int MAX_OVERHANG = 4;
// A pale panel differs from its page by little more.
constexpr int MIN_CONTRAST = 8;

// A stretch of one colour in a row.
struct Side {
	int y, left, right;
	Colour colour;
};

bool is_same(Colour a, Colour b)
{
	return std::memcmp(&a, &b, sizeof(Colour)) == 0;
}

Side stretch_around(int x, int y, const Picture &picture)
{
	constexpr int BLOCK = 8;
	const Colour *row = picture.pixels + size_t(y) * picture.width;
	int left = x, right = x + 1;
	while (left > 0 && is_same(row[left - 1], row[x])) {
		left--;
	}
	// Most of a window is blank.
	while (right + BLOCK <= picture.width &&
	       std::memcmp(row + right - 1, row + right, BLOCK * sizeof(Colour)) == 0) {
		right += BLOCK;
	}
	while (right < picture.width && is_same(row[right], row[x])) {
		right++;
	}
	return {y, left, right, row[x]};
}

// Text beneath may touch it here and there.
bool stands_out(const Side &side, const Picture &picture, int other_row)
{
	const int step = (side.right - side.left) / 8;
	int alike = 0;
	for (int sample = 0; sample < 8 && alike <= 2; sample++) {
		alike += difference(side.colour, picture.at(side.left + sample * step, other_row)) < MIN_CONTRAST;
	}
	return alike <= 2;
}

// Follows the outline from one end of the top downwards, around a round corner.
int far_end(const Side &top, int x, int step, int radius, const Picture &picture)
{
	const int limit = x + step * radius;
	for (int y = top.y; y <= top.y + radius; y++) {
		while (x != limit && difference(top.colour, picture.at(x + step, y)) < MIN_CONTRAST) {
			x += step;
		}
	}
	return x;
}

// The boxes between a straight top and a bottom that is like it.
std::vector<Rect> find_panels(const Picture &picture)
{
	const double scale = picture.scale;
	const int min_width = MIN_WIDTH * scale;
	std::vector<Side> tops;
	std::vector<Rect> panels;
	auto close = [&](const Side &bottom) {
		for (auto top = tops.rbegin(); top != tops.rend() && bottom.y - top->y < MAX_HEIGHT * scale; top++) {
			const int height = bottom.y + 1 - top->y;
			if (height >= MIN_HEIGHT * scale && difference(top->colour, bottom.colour) < MIN_CONTRAST &&
			    std::max(std::abs(top->left - bottom.left), std::abs(top->right - bottom.right)) <=
			        SLACK * scale) {
				panels.push_back({far_end(*top, top->left, -1, height / 2, picture), top->y,
				                  far_end(*top, top->right - 1, 1, height / 2, picture) + 1, bottom.y + 1});
				return;
			}
		}
	};
	for (int y = 0; y < picture.height; y++) {
		const Colour *row = picture.pixels + size_t(y) * picture.width;
		// Any stretch that is wide enough has two of these stops in it.
		for (int x = 0, stride = min_width / 2; x + stride < picture.width; x += stride) {
			if (!is_same(row[x], row[x + stride])) {
				continue;
			}
			const Side side = stretch_around(x, y, picture);
			if (side.right - side.left >= min_width && stands_out(side, picture, y + 1)) {
				close(side);
			}
			if (side.right - side.left >= min_width && stands_out(side, picture, y - 1)) {
				tops.push_back(side);
			}
			x = std::max(x, side.right - stride);
		}
	}
	return panels;
}

} // namespace

// A panel holds its own text whole, so one that cuts through a text lies over it.
std::vector<Rect> find_covers(const Picture &picture, const std::vector<Region> &regions)
{
	std::vector<Rect> covers;
	if (std::none_of(regions.begin(), regions.end(),
	                 [](const Region &each) { return each.may_be_covered; })) {
		return covers;
	}
	const int slack = MAX_OVERHANG * picture.scale;
	for (const Rect &panel : find_panels(picture)) {
		auto is_cut = [&](const Region &region) {
			const Rect &text = region.box;
			const bool is_part = region.is_wanted && holds(text, panel, slack);
			return region.may_be_covered && shared_rows(panel, text) > slack &&
			       gap_between(panel, text) < -slack && !holds(panel, text, slack) && !is_part;
		};
		if (std::any_of(regions.begin(), regions.end(), is_cut)) {
			covers.push_back(panel);
		}
	}
	return covers;
}
