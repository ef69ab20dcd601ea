// Joins marks into lines.
#include "lines.h"

#include "marks.h"
#include "panels.h"

namespace
{

// In heights of the line. A space in a terminal is the widest that has to be crossed.
constexpr double MAX_GAP = 1.5;
// In logical pixels. What is lower is a dot, a dash or an accent.
constexpr int MIN_LETTER_HEIGHT = 5;
// The gap between two lines is crossed by at most this share of the strokes that cross the body of either.
constexpr double MAX_VALLEY = 0.3;
constexpr int MIN_BODY_STROKES = 6, MIN_STROKE_CONTRAST = 40, MAX_CUTTING_ROUNDS = 6;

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

// Of rows with these numbers of strokes, how many the body of a line has. A few rows alone are no such body.
int body_of(std::vector<int> strokes, double scale)
{
	const auto nth = strokes.begin() + std::min<int>(strokes.size() - 1, 3 * scale);
	std::nth_element(strokes.begin(), nth, strokes.end(), std::greater());
	return *nth;
}

// The row between two lines that have been joined as one, which few strokes cross. Zero if there is none.
int find_valley(const Rect &line, const Picture &picture)
{
	const int margin = MIN_LETTER_HEIGHT * picture.scale;
	if (line.height() < 3 * margin + 1) {
		return 0;
	}
	std::vector<int> strokes(line.height());
	for (int y = 0; y < line.height(); y++) {
		bool was_edge = false;
		for (int x = line.left; x <= line.right; x++) {
			const bool is_edge = difference(picture.at(x - 1, line.top + y), picture.at(x, line.top + y)) >=
			                     MIN_STROKE_CONTRAST;
			strokes[y] += is_edge && !was_edge;
			was_edge = is_edge;
		}
	}
	const auto valley = std::min_element(strokes.begin() + margin + 1, strokes.end() - margin - 1);
	const int body = std::min(body_of({strokes.begin(), valley}, picture.scale),
	                          body_of({valley, strokes.end()}, picture.scale));
	return body >= MIN_BODY_STROKES && *valley <= MAX_VALLEY * body ? line.top + (valley - strokes.begin())
	                                                                : 0;
}

// In closely set text a descender touches the line below, or a caret does, and the two lines are joined. So
// the glyphs that bridge them are cut in two, and all are joined anew.
std::vector<Rect> join_glyphs(std::vector<Rect> glyphs, const std::vector<Rect> &walls,
                              const Picture &picture)
{
	for (int round = 1;; round++) {
		std::vector<Rect> lines = glyphs;
		join(lines, walls);
		bool has_cut = false;
		for (const Rect &line : lines) {
			const int row = round < MAX_CUTTING_ROUNDS ? find_valley(line, picture) : 0;
			for (size_t index = 0, count = glyphs.size(); row > 0 && index < count; index++) {
				const Rect glyph = glyphs[index];
				if (glyph.left >= line.left && glyph.right <= line.right && glyph.top < row &&
				    glyph.bottom > row) {
					glyphs[index].bottom = row;
					glyphs.push_back({glyph.left, row, glyph.right, glyph.bottom});
					has_cut = true;
				}
			}
		}
		if (!has_cut) {
			return lines;
		}
		auto is_stump = [&](const Rect &glyph) { return glyph.height() < MIN_LETTER_HEIGHT * picture.scale; };
		glyphs.erase(std::remove_if(glyphs.begin(), glyphs.end(), is_stump), glyphs.end());
	}
}

std::vector<Rect> lines_of(const std::vector<Rect> &glyphs, const std::vector<Rect> &walls,
                           const Picture &picture)
{
	std::vector<Rect> lines, specks;
	for (const Rect &glyph : glyphs) {
		(glyph.height() >= MIN_LETTER_HEIGHT * picture.scale ? lines : specks).push_back(glyph);
	}
	lines = join_glyphs(lines, walls, picture);

	// The punctuation of large text is as high as small text.
	std::sort(lines.begin(), lines.end(),
	          [](const Rect &a, const Rect &b) { return a.height() > b.height(); });
	for (size_t large = 0; large < lines.size(); large++) {
		for (size_t small = lines.size() - 1; small > large; small--) {
			const Rect &line = lines[large], &box = lines[small];
			// A comma hangs too far below its line to have been joined with it.
			const bool is_comma = box.height() < 0.75 * line.height() && box.bottom > line.bottom &&
			                      2 * box.top > line.top + line.bottom;
			if ((2.2 * box.height() < line.height() || is_comma) &&
			    box.width() < std::min<double>(line.width(), line.height() * 0.6) &&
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
	join(lines, walls);
	return lines;
}

void paint(std::vector<uint8_t> &mask, const Picture &picture, const Rect &box, uint8_t value)
{
	const int left = std::clamp(box.left, 0, picture.width),
	          right = std::clamp(box.right, left, picture.width);
	for (int y = std::max(box.top, 0); y < std::min(box.bottom, picture.height); y++) {
		std::fill_n(mask.begin() + y * picture.width + left, right - left, value);
	}
}

std::vector<uint8_t> with_covers(std::vector<uint8_t> mask, const Picture &picture,
                                 const std::vector<Rect> &covers)
{
	for (const Rect &cover : covers) {
		paint(mask, picture, cover, 1);
	}
	return mask;
}

} // namespace

std::vector<Rect> find_lines(const Picture &picture, const std::vector<Region> &regions)
{
	std::vector<uint8_t> wanted(size_t(picture.width) * picture.height, 1);
	for (const Region &region : regions) {
		paint(wanted, picture, region.box, region.is_wanted);
	}
	const std::vector<Rect> covers = find_covers(picture, regions);
	const Marks marks = covers.empty() ? find_marks(picture, wanted)
	                                   : find_marks(picture, with_covers(wanted, picture, covers));

	// What is on a cover must not be joined with the letters that it cuts. The last group is on none.
	std::vector<std::vector<Rect>> groups(covers.size() + 1);
	for (const Rect &glyph : marks.glyphs) {
		const int x = (glyph.left + glyph.right) / 2, y = (glyph.top + glyph.bottom) / 2;
		// The end of a cover is as high as the cover.
		auto is_under = [&](const Rect &cover) {
			return holds(cover, glyph, 1) && glyph.height() < cover.height() - 2 * picture.scale;
		};
		const size_t group = std::find_if(covers.begin(), covers.end(), is_under) - covers.begin();
		if (group < covers.size() || wanted[y * picture.width + x]) {
			groups[group].push_back(glyph);
		}
	}
	std::vector<Rect> lines;
	for (const std::vector<Rect> &glyphs : groups) {
		const std::vector<Rect> more = lines_of(glyphs, marks.walls, picture);
		lines.insert(lines.end(), more.begin(), more.end());
	}
	std::sort(lines.begin(), lines.end(),
	          [](const Rect &a, const Rect &b) { return a.top != b.top ? a.top < b.top : a.left < b.left; });
	return lines;
}
