// Finds what may be letters. It goes by edges, so that colours do not matter, and takes borders and rules
// away, which Tesseract's own layout analysis takes for pictures, with the text inside them.
#include "marks.h"

#include <iterator>
#include <memory>

#include "plane.h"

namespace
{

// The least step in a colour channel that is an edge. Disabled text has about twice as much.
constexpr int MIN_CONTRAST = 28;
// Along a rule, the colours on its two sides change by less than this.
constexpr int MAX_DRIFT = 12;
// These are in logical pixels.
constexpr int MIN_STUB = 3, MIN_RULE = 11, MIN_WALL = 16, MAX_GLYPH_HEIGHT = 160;

// Of a pixel: the edge is between it and the one to its right, or below it. TAKEN has to be the highest.
enum : uint8_t { UPRIGHT_EDGE = 1, LEVEL_EDGE = 2, UPRIGHT_RULE = 4, LEVEL_RULE = 8, TAKEN = 16 };

enum class Border { NONE, LEVEL, UPRIGHT };

struct Shape {
	Rect box;
	std::vector<int> pixels;
};

// The row below has to follow. The pointers are unaliased, or the compiler would go pixel by pixel.
VECTORISED void find_edges(const Colour *__restrict row, int width, uint8_t *__restrict flags)
{
	auto is_edge = [](Colour a, Colour b) {
		auto differs = [](uint8_t one, uint8_t other) {
			return uint8_t(std::max(one, other) - std::min(one, other)) >= MIN_CONTRAST;
		};
		return differs(a.red, b.red) | differs(a.green, b.green) | differs(a.blue, b.blue);
	};
	for (int x = 0; x < width - 1; x++) {
		flags[x] = is_edge(row[x], row[x + 1]) * UPRIGHT_EDGE | is_edge(row[x], row[x + width]) * LEVEL_EDGE;
	}
}

// Writes the indexes of the wanted pixels that have an edge, and gives the end of that list. Most blocks have
// none, and within text a branch on each pixel would mostly be mispredicted.
int *list_edges(const uint8_t *flags, const uint8_t *wanted, int count, int *end)
{
	constexpr int BLOCK = 32;
	for (int start = 0; start < count; start += BLOCK) {
		const int stop = std::min(start + BLOCK, count);
		uint8_t any = 0;
		for (int at = start; at < stop; at++) {
			any |= flags[at] & -wanted[at];
		}
		for (int at = start; any && at < stop; at++) {
			*end = at;
			end += (flags[at] != 0) & wanted[at];
		}
	}
	return end;
}

class Edges
{
  public:
	Edges(const Picture &source, const std::vector<uint8_t> &wanted)
	    : picture(source), width(source.width), height(source.height), flags(size_t(width) * height)
	{
		for (int y = 0; y < height - 1; y++) {
			find_edges(&picture.pixels[y * width], width, &flags[y * width]);
		}
		const int *const end = list_edges(flags.data(), wanted.data(), flags.size(), edges.get());
		edge_count = end - edges.get();
		for (const int *at = edges.get(); at < end; at++) {
			mark_rules_from(*at);
		}
	}

	std::vector<Shape> shapes(const std::vector<uint8_t> &wanted)
	{
		std::vector<Shape> found;
		for (int index = 0; index < edge_count; index++) {
			if (is_free(edges[index])) {
				found.push_back(take(edges[index]));
				// A word may touch the border of a widget that is not wanted, and has to be freed from it.
				std::vector<int> beyond;
				std::copy_if(found.back().pixels.begin(), found.back().pixels.end(),
				             std::back_inserter(beyond), [&](int at) { return !wanted[at]; });
				std::sort(beyond.begin(), beyond.end());
				for (int at : beyond) {
					mark_rules_from(at);
				}
			}
		}
		// A shape may begin above its first wanted pixel.
		std::stable_sort(found.begin(), found.end(),
		                 [](const Shape &a, const Shape &b) { return a.box.top < b.box.top; });
		return found;
	}

	// What is left of a shape without its rules: text that touched them, and rounded corners. Upright rules
	// that are shorter than `min_wall` stay, as the stems of letters.
	std::vector<Shape> strip(const Shape &shape, int min_wall, std::vector<Rect> &walls)
	{
		const size_t first_wall = walls.size();
		for (int at : shape.pixels) {
			flags[at] &= flags[at] & LEVEL_RULE ? 0xff : ~TAKEN;
		}
		for (int at : shape.pixels) {
			const bool is_start = at < width || !(flags[at - width] & UPRIGHT_RULE);
			const int length = is_start ? run_length(at, UPRIGHT_RULE, width) : 0;
			if (length >= min_wall) {
				walls.push_back({at % width, at / width + 1, at % width + 1, at / width + length});
				for (int step = 0; step < length; step++) {
					flags[at + step * width] |= TAKEN;
				}
			}
		}
		for (size_t index = first_wall; index < walls.size(); index++) {
			take_stubs(walls[index]);
		}
		std::vector<Shape> rest;
		for (int at : shape.pixels) {
			if (is_free(at)) {
				rest.push_back(take(at));
			}
		}
		return rest;
	}

	// No letter has a stroke much longer than it is high, or straight ones all round.
	Border border_of(const Shape &shape) const
	{
		const Rect &box = shape.box;
		int longest = 0, sides = 0;
		for (int at : shape.pixels) {
			const int x = at % width, y = at / width, near = 3 * picture.scale;
			if (flags[at] & LEVEL_RULE && (x == 0 || !(flags[at - 1] & LEVEL_RULE))) {
				const int length = run_length(at, LEVEL_RULE, 1);
				longest = std::max(longest, length);
				if (length * 2 > box.width()) {
					sides |= (y < box.top + near ? 1 : 0) | (y >= box.bottom - near ? 2 : 0);
				}
			}
			if (flags[at] & UPRIGHT_RULE && (y == 0 || !(flags[at - width] & UPRIGHT_RULE)) &&
			    run_length(at, UPRIGHT_RULE, width) * 2 > box.height()) {
				sides |= (x < box.left + near ? 4 : 0) | (x >= box.right - near ? 8 : 0);
			}
		}
		const bool is_bar = box.height() >= 14 * picture.scale && box.height() > 12 * (box.width() - 1);
		const bool is_boxed = sides == 15 && box.width() * 10 >= box.height() * 9;
		if (is_boxed || is_bar) {
			return Border::UPRIGHT;
		}
		return longest > std::max(16 * picture.scale, 1.3 * box.height()) ? Border::LEVEL : Border::NONE;
	}

	// Letters that touch have outlines inside them too, but no straight top from end to end.
	bool has_straight_top(const Shape &shape) const
	{
		const auto level = std::count_if(shape.pixels.begin(), shape.pixels.end(),
		                                 [&](int at) { return flags[at] & LEVEL_RULE; });
		return level >= shape.box.width() - 1.3 * shape.box.height();
	}

	// The dotted line around a button that has the focus has no rules, and nothing between its sides.
	bool is_ring(const Shape &shape) const
	{
		const Rect &box = shape.box;
		const int near = 3 * picture.scale;
		return box.height() >= 16 * picture.scale && box.width() > 1.3 * box.height() &&
		       std::all_of(shape.pixels.begin(), shape.pixels.end(), [&](int at) {
			       const int x = at % width, y = at / width;
			       return std::min({x - box.left, box.right - 1 - x, y - box.top, box.bottom - 1 - y}) < near;
		       });
	}

  private:
	bool is_free(int at) const
	{
		return flags[at] && !(flags[at] & TAKEN);
	}

	// The last row and column have no flags, so every run ends.
	int run_length(int start, uint8_t flag, int step) const
	{
		int length = 0;
		while (flags[start + length * step] & flag) {
			length++;
		}
		return length;
	}

	// A letter that touches a border breaks the border's inner edge into stubs, which are too short for
	// rules. They run beside its outer edge, from the border's top or bottom to the letter.
	void take_stubs(const Rect &wall)
	{
		const int reach = 3 * picture.scale;
		for (int x = std::max(1, wall.left - reach); x <= std::min(width - 2, wall.left + reach); x++) {
			for (int y = std::max(1, wall.top), end; y < wall.bottom; y = end) {
				const int start = y * width + x;
				for (end = y + 1; end < wall.bottom && goes_on(start, end * width + x);) {
					end++;
				}
				if (end - y >= MIN_STUB * picture.scale && (meets_rule(x, y) || meets_rule(x, end - 1))) {
					for (int row = y - 1; row <= std::min(end, height - 1); row++) {
						flags[row * width + x] |= TAKEN;
					}
				}
			}
		}
	}

	// Whether both have the same upright edge.
	bool goes_on(int start, int at) const
	{
		const Colour *pixels = picture.pixels;
		return flags[start] & flags[at] & UPRIGHT_EDGE && difference(pixels[start], pixels[at]) < MAX_DRIFT &&
		       difference(pixels[start + 1], pixels[at + 1]) < MAX_DRIFT;
	}

	bool meets_rule(int x, int y) const
	{
		for (int row = std::max(0, y - 2); row <= std::min(height - 1, y + 2); row++) {
			for (int column = std::max(0, x - 2); column <= std::min(width - 1, x + 2); column++) {
				if (flags[row * width + column] & LEVEL_RULE) {
					return true;
				}
			}
		}
		return false;
	}

	// Most edges end long before a rule could, which its far end shows.
	bool may_start_rule(int start, uint8_t edge, int reach) const
	{
		return start + reach < int(flags.size()) && flags[start] & flags[start + reach] & edge;
	}

	void mark_rules_from(int start)
	{
		const int reach = MIN_RULE * picture.scale - 1;
		if (may_start_rule(start, LEVEL_EDGE, reach)) {
			mark_rule(start, LEVEL_EDGE, LEVEL_RULE, 1, width);
		}
		if (may_start_rule(start, UPRIGHT_EDGE, reach * width)) {
			mark_rule(start, UPRIGHT_EDGE, UPRIGHT_RULE, width, 1);
		}
	}

	void mark_rule(int start, uint8_t edge, uint8_t rule, int step, int across)
	{
		if (flags[start] & rule) {
			return;
		}
		const Colour *pixels = picture.pixels;
		int end = start;
		while (
		    flags[end] & edge &&
		    (end == start || (difference(pixels[end], pixels[end - step]) < MAX_DRIFT &&
		                      difference(pixels[end + across], pixels[end + across - step]) < MAX_DRIFT))) {
			end += step;
		}
		if ((end - start) / step >= MIN_RULE * picture.scale) {
			for (int at = start; at < end; at += step) {
				flags[at] |= rule;
			}
		}
	}

	// Each absence after a repaint runs this on all the window's edges, so its inner loop has no branch.
	Shape take(int start)
	{
		Rect box{width, height, 0, 0};
		uint8_t *const all = flags.data();
		int *end = queue.get();
		all[start] |= TAKEN;
		*end++ = start;
		for (const int *next = queue.get(); next < end; next++) {
			const int x = *next % width, y = *next / width;
			box.include({x, y, x + 1, y + 1});
			for (int row : {std::max(0, y - 1) * width, y * width, (y + 1) * width}) {
				for (int at : {row + std::max(0, x - 1), row + x, row + x + 1}) {
					const bool is_new = (all[at] != 0) & (all[at] < TAKEN);
					all[at] |= is_new * TAKEN;
					*end = at;
					end += is_new;
				}
			}
		}
		return {box, {queue.get(), end}};
	}

	const Picture &picture;
	const int width, height;
	std::vector<uint8_t> flags;
	// The wanted pixels that have an edge, and those of the shape that is being taken. Neither is cleared, so
	// their unused pages cost nothing.
	std::unique_ptr<int[]> edges{new int[flags.size() + 1]}, queue{new int[flags.size() + 1]};
	int edge_count = 0;
};

// A thick letter has outlines inside it too, but those are nearly as wide as it is.
bool surrounds_glyphs(const Rect &box, const std::vector<Shape> &shapes, double scale)
{
	if (box.height() < 16 * scale) {
		return false;
	}
	auto first = std::partition_point(shapes.begin(), shapes.end(),
	                                  [&](const Shape &shape) { return shape.box.top <= box.top; });
	for (auto other = first; other != shapes.end() && other->box.top < box.bottom; other++) {
		const Rect &inner = other->box;
		const bool is_inside = inner.left > box.left && inner.right < box.right && inner.bottom < box.bottom;
		if (is_inside && inner.height() >= 7 * scale && box.height() >= inner.height() + 6 * scale &&
		    (box.width() > 1.2 * box.height() || inner.width() < 0.3 * box.width()) &&
		    std::abs(inner.top + inner.bottom - box.top - box.bottom) < box.height() / 2) {
			return true;
		}
	}
	return false;
}

// The l of a light typeface is as thin as a separator, but it stands on a line with its neighbour.
bool is_stem(const Rect &box, const std::vector<Shape> &shapes)
{
	return box.width() * 6 < box.height() &&
	       std::any_of(shapes.begin(), shapes.end(), [&](const Shape &shape) {
		       const Rect &other = shape.box;
		       const int gap = std::max(box.left, other.left) - std::min(box.right, other.right);
		       return gap >= 0 && gap * 4 < box.height() && std::abs(other.bottom - box.bottom) <= 1 &&
		              other.width() * 4 > box.height() && other.height() <= box.height() &&
		              other.height() * 2 > box.height();
	       });
}

// Edges begin one pixel before the ink.
Rect ink_of(const Rect &edges)
{
	return {edges.left + 1, edges.top + 1, edges.right, edges.bottom};
}

} // namespace

Marks find_marks(const Picture &picture, const std::vector<uint8_t> &wanted)
{
	Edges edges(picture, wanted);
	Marks marks;
	const std::vector<Shape> shapes = edges.shapes(wanted);
	const double tallest = MAX_GLYPH_HEIGHT * picture.scale;
	for (const Shape &shape : shapes) {
		const int height = shape.box.height();
		const bool is_frame = height > tallest || (surrounds_glyphs(shape.box, shapes, picture.scale) &&
		                                           edges.has_straight_top(shape));
		const Border border = edges.border_of(shape);
		if (!is_frame && (border == Border::NONE || is_stem(shape.box, shapes))) {
			if (!edges.is_ring(shape)) {
				marks.glyphs.push_back(ink_of(shape.box));
			}
			continue;
		}
		const int min_wall =
		    (border == Border::UPRIGHT && height < 2 * MIN_WALL * picture.scale ? std::max(height * 0.6, 1.0)
		                                                                        : MIN_WALL * picture.scale);
		for (const Shape &rest : edges.strip(shape, min_wall, marks.walls)) {
			const Rect &box = rest.box;
			// The round end of a button is about as high as the button.
			const bool is_end =
			    is_frame && box.height() >= (box.width() < 0.7 * box.height() ? 0.7 : 0.9) * height;
			if (box.height() >= 6 * picture.scale && box.height() < tallest && !is_end &&
			    !edges.is_ring(rest)) {
				marks.glyphs.push_back(ink_of(box));
			}
		}
	}
	auto is_flat = [](const Rect &box) { return box.width() < 1 || box.height() < 1; };
	marks.glyphs.erase(std::remove_if(marks.glyphs.begin(), marks.glyphs.end(), is_flat), marks.glyphs.end());
	return marks;
}
