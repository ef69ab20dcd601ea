// Joins marks into lines.
#include "lines.h"

#include "marks.h"

namespace
{

// In heights of the line. A space in a terminal is the widest that has to be crossed.
constexpr double MAX_GAP = 1.5;
// In logical pixels. What is lower is a dot, a dash or an accent.
constexpr int MIN_LETTER_HEIGHT = 5;

int shared_rows(const Rect &a, const Rect &b)
{
	return std::min(a.bottom, b.bottom) - std::max(a.top, b.top);
}

int gap_between(const Rect &a, const Rect &b)
{
	return std::max(a.left, b.left) - std::min(a.right, b.right);
}

bool is_walled_off(const Rect &a, const Rect &b, const std::vector<Rect> &walls)
{
	const int left = std::min(a.right, b.right) - 1, right = std::max(a.left, b.left);
	const Rect &lower = a.height() < b.height() ? a : b;
	return std::any_of(walls.begin(), walls.end(), [&](const Rect &wall) {
		return wall.left > left && wall.right < right && wall.top <= lower.top && wall.bottom >= lower.bottom;
	});
}

bool belong_together(const Rect &a, const Rect &b, const std::vector<Rect> &walls)
{
	const auto [low, high] = std::minmax({a.height(), b.height()});
	const int gap = gap_between(a, b);
	if (shared_rows(a, b) < 0.6 * low || gap > MAX_GAP * high) {
		return false;
	}
	const bool is_inside = -gap >= std::min(a.width(), b.width()) && high < 6 * low;
	return is_inside || (high <= 2.2 * low && (gap < 3 || !is_walled_off(a, b, walls)));
}

// A line that has grown may reach one that it did not before, so this goes on until nothing changes.
void join(std::vector<Rect> &boxes, const std::vector<Rect> &walls)
{
	for (size_t before = 0; before != boxes.size();) {
		before = boxes.size();
		std::sort(boxes.begin(), boxes.end(), [](const Rect &a, const Rect &b) { return a.left < b.left; });
		std::vector<Rect> lines;
		for (const Rect &box : boxes) {
			auto line = std::find_if(lines.rbegin(), lines.rend(),
			                         [&](const Rect &each) { return belong_together(each, box, walls); });
			if (line == lines.rend()) {
				lines.push_back(box);
			} else {
				line->include(box);
			}
		}
		boxes = lines;
	}
}

// True if the line has taken it in, as punctuation or an accent.
bool attach(Rect &line, const Rect &speck, int line_height)
{
	const int gap = gap_between(line, speck), rows = shared_rows(line, speck);
	const bool is_beside = rows > 0 && gap <= 0.9 * line_height;
	const bool is_accent =
	    gap < 0 && speck.top < line.top && -rows <= line_height / 5 && speck.width() < line_height;
	const bool is_underscore = gap <= 2 && speck.bottom > line.bottom && -rows <= line_height * 0.4 &&
	                           speck.width() > 2 * speck.height() && speck.width() < 2.5 * line_height;
	if (!is_beside && !is_accent && !is_underscore) {
		return false;
	}
	line.include(speck);
	return true;
}

} // namespace

std::vector<Rect> find_lines(const Picture &picture)
{
	const Marks marks = find_marks(picture);
	std::vector<Rect> lines, specks;
	for (const Rect &glyph : marks.glyphs) {
		(glyph.height() >= MIN_LETTER_HEIGHT * picture.scale ? lines : specks).push_back(glyph);
	}
	join(lines, marks.walls);

	// The punctuation of large text is as high as small text.
	std::sort(lines.begin(), lines.end(),
	          [](const Rect &a, const Rect &b) { return a.height() > b.height(); });
	for (size_t large = 0; large < lines.size(); large++) {
		for (size_t small = lines.size() - 1; small > large; small--) {
			const Rect &line = lines[large], &box = lines[small];
			if (2.2 * box.height() < line.height() && box.width() < line.height() * 0.6 &&
			    gap_between(line, box) < 0.4 * line.height() && attach(lines[large], box, line.height())) {
				lines.erase(lines.begin() + small);
			}
		}
	}

	std::sort(specks.begin(), specks.end(), [](const Rect &a, const Rect &b) { return a.left < b.left; });
	for (Rect &line : lines) {
		const int height = line.height();
		for (const Rect &speck : specks) {
			attach(line, speck, height);
		}
	}
	join(lines, marks.walls);
	std::sort(lines.begin(), lines.end(),
	          [](const Rect &a, const Rect &b) { return a.top != b.top ? a.top < b.top : a.left < b.left; });
	return lines;
}
