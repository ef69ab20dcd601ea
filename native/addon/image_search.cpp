// Coarse to fine. At each level, a cell stands for a square of places, and is followed up if it correlates
// nearly as well as an exact copy would at the worst of them. So no exact copy is ever lost on the way.
#include "image_search.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "correlation.h"

namespace
{

constexpr int MAX_FACTOR = 16, MIN_CELLS = 16;
// A level at which an exact copy may correlate less would let most of the frame through.
constexpr float MIN_FIDELITY = 0.7;
// Followed up whatever their scores, so that a miss has a best candidate.
constexpr size_t ALWAYS_KEPT = 12;

struct Level {
	int factor;
	Kernel kernel;
	// The correlation of an exact copy that lies as badly as it can to the grid.
	float fidelity;
};

Level make_level(const Plane &grey, const Plane &mask, int factor)
{
	const int width = (grey.width - factor + 1) / factor, height = (grey.height - factor + 1) / factor;
	Plane mean(width, height), weights(width, height);
	std::fill(weights.values.begin(), weights.values.end(), 1);
	std::vector<Plane> phases;
	// Of many phases, the outermost are the worst.
	const int step = factor > 4 ? (factor - 1) / (factor == 16 ? 3 : 1) : 1;
	for (int top = 0; top < factor; top += step) {
		for (int left = 0; left < factor; left += step) {
			phases.push_back(shrink(grey, factor, left, top, width, height));
			const Plane cover = shrink(mask, factor, left, top, width, height);
			for (size_t at = 0; at < mean.values.size(); at++) {
				mean.values[at] += phases.back().values[at];
				weights.values[at] = cover.values[at] > 0.99f ? weights.values[at] : 0;
			}
		}
	}
	for (float &value : mean.values) {
		value /= phases.size();
	}
	Level level{factor, Kernel(mean, weights), 1};
	for (const Plane &phase : phases) {
		level.fidelity = std::min(level.fidelity, level.kernel.correlate(phase, 0, 0));
	}
	if (std::count(weights.values.begin(), weights.values.end(), 1.0f) < MIN_CELLS) {
		level.fidelity = 0;
	}
	return level;
}

// The finest first.
std::vector<Level> make_levels(const Plane &grey, const Plane &mask)
{
	std::vector<Level> levels{{1, Kernel(grey, mask), 1}};
	for (int factor = 2; factor <= MAX_FACTOR && std::min(grey.width, grey.height) >= 3 * factor;
	     factor *= 2) {
		Level level = make_level(grey, mask, factor);
		if (level.fidelity < MIN_FIDELITY) {
			break;
		}
		levels.push_back(std::move(level));
	}
	return levels;
}

// Drops the cells that score too low, or too far below a neighbour to be the right one.
void prune(std::vector<Place> &cells, float fidelity, float slack)
{
	const size_t kept = std::min(ALWAYS_KEPT, cells.size());
	std::partial_sort(cells.begin(), cells.begin() + kept, cells.end(),
	                  [](const Place &a, const Place &b) { return a.score > b.score; });
	auto is_low = [&](const Place &cell) { return cell.score < fidelity - slack; };
	cells.erase(std::remove_if(cells.begin() + kept, cells.end(), is_low), cells.end());

	std::map<std::pair<int, int>, float> scores;
	for (const Place &cell : cells) {
		scores[{cell.y, cell.x}] = cell.score;
	}
	auto is_outdone = [&](const Place &cell) {
		for (int y = cell.y - 1; y <= cell.y + 1; y++) {
			const auto end = scores.upper_bound({y, cell.x + 1});
			for (auto other = scores.lower_bound({y, cell.x - 1}); other != end; other++) {
				if (other->second > cell.score + (1 - fidelity) * 1.01f) {
					return true;
				}
			}
		}
		return false;
	};
	cells.erase(std::remove_if(cells.begin(), cells.end(), is_outdone), cells.end());
}

std::vector<Place> scan(const Plane &plane, const Level &level, Search search)
{
	const Plane scores = level.kernel.correlate_all(plane);
	std::vector<Place> cells;
	float best = -1;
	for (int y = 0; y < scores.height; y++) {
		for (int x = 0; x < scores.width; x++) {
			const float score = search.ignores_sign ? std::abs(scores.row(y)[x]) : scores.row(y)[x];
			if (score > best || score >= level.fidelity - search.slack) {
				cells.push_back({x, y, score});
				best = std::max(best, score);
			}
		}
	}
	return cells;
}

} // namespace

std::vector<Place> search_image(const Pixels &frame, const Plane &grey, const Plane &mask, Search search)
{
	const std::vector<Level> levels = make_levels(grey, mask);
	// The whole frame at full size is made only for a template that has no coarser level.
	std::vector<Plane> planes(levels.size());
	if (levels.size() == 1) {
		planes[0] = grey_of(frame, 0, 0, frame.width, frame.height);
	}
	for (size_t index = 1; index < levels.size(); index++) {
		const Plane &finer = planes[index - 1];
		planes[index] =
		    index == 1 ? half_grey_of(frame) : shrink(finer, 2, 0, 0, finer.width / 2, finer.height / 2);
	}

	std::vector<Place> cells = scan(planes.back(), levels.back(), search);
	prune(cells, levels.back().fidelity, search.slack);
	for (size_t index = levels.size() - 1; index-- > 0;) {
		const auto &[factor, kernel, fidelity] = levels[index];
		const int last_x = (frame.width - grey.width + factor - 1) / factor;
		const int last_y = (frame.height - grey.height + factor - 1) / factor;
		std::vector<Place> finer;
		for (const Place &cell : cells) {
			const int left = std::max(0, 2 * cell.x - 1), right = std::min(last_x, 2 * cell.x);
			const int top = std::max(0, 2 * cell.y - 1), bottom = std::min(last_y, 2 * cell.y);
			if (left > right || top > bottom) {
				continue;
			}
			const Plane patch =
			    index > 0 ? Plane()
			              : grey_of(frame, left, top, grey.width + right - left, grey.height + bottom - top);
			for (int y = top; y <= bottom; y++) {
				for (int x = left; x <= right; x++) {
					const float score = index > 0 ? kernel.correlate(planes[index], x, y)
					                              : kernel.correlate(patch, x - left, y - top);
					finer.push_back({x, y, search.ignores_sign ? std::abs(score) : score});
				}
			}
		}
		cells = std::move(finer);
		prune(cells, fidelity, search.slack);
	}
	return cells;
}
