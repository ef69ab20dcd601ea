#include "correlation.h"

#include <cmath>
#include <cstring>

namespace
{

constexpr int LANES = 8;
using Lanes = float __attribute__((vector_size(LANES * sizeof(float))));

// Less variance than this, in squared levels of brightness, is the noise of rounding.
constexpr float FLAT = 0.25;

struct Sums {
	float product = 0, sum = 0, squares = 0;
};

VECTORISED Sums sum_at(const Plane &plane, const Plane &shape, const Plane &weights, int left, int top)
{
	// Rows are added up in double precision, which a large template needs.
	double product = 0, sum = 0, squares = 0;
	for (int y = 0; y < shape.height; y++) {
		const float *values = plane.row(top + y) + left, *form = shape.row(y), *mask = weights.row(y);
		Lanes products{}, sums{}, squared{};
		int x = 0;
		for (; x + LANES <= shape.width; x += LANES) {
			Lanes value, factor, weight;
			std::memcpy(&value, values + x, sizeof(Lanes));
			std::memcpy(&factor, form + x, sizeof(Lanes));
			std::memcpy(&weight, mask + x, sizeof(Lanes));
			products += value * factor;
			sums += value * weight;
			squared += value * weight * value;
		}
		Sums row;
		for (; x < shape.width; x++) {
			row = {row.product + values[x] * form[x], row.sum + values[x] * mask[x],
			       row.squares + values[x] * mask[x] * values[x]};
		}
		for (int lane = 0; lane < LANES; lane++) {
			row = {row.product + products[lane], row.sum + sums[lane], row.squares + squared[lane]};
		}
		product += row.product;
		sum += row.sum;
		squares += row.squares;
	}
	return {float(product), float(sum), float(squares)};
}

// For as many neighbouring places as there are lanes.
VECTORISED void sum_along(const Plane &plane, const Plane &shape, const Plane &weights, int left, int top,
                          Sums *results)
{
	Lanes products{}, sums{}, squares{};
	for (int y = 0; y < shape.height; y++) {
		const float *values = plane.row(top + y) + left, *form = shape.row(y), *mask = weights.row(y);
		for (int x = 0; x < shape.width; x++) {
			Lanes value;
			std::memcpy(&value, values + x, sizeof(Lanes));
			const Lanes weighted = value * mask[x];
			products += value * form[x];
			sums += weighted;
			squares += weighted * value;
		}
	}
	for (int lane = 0; lane < LANES; lane++) {
		results[lane] = {products[lane], sums[lane], squares[lane]};
	}
}

} // namespace

Kernel::Kernel(const Plane &grey, Plane mask) : weights(std::move(mask)), shape(grey.width, grey.height)
{
	double total = 0, sum = 0, spread = 0;
	for (size_t at = 0; at < grey.values.size(); at++) {
		total += weights.values[at];
		sum += weights.values[at] * grey.values[at];
	}
	total_weight = total;
	for (size_t at = 0; total > 0 && at < grey.values.size(); at++) {
		const double offset = grey.values[at] - sum / total;
		shape.values[at] = weights.values[at] * offset;
		spread += shape.values[at] * offset;
	}
	const float factor = spread > FLAT * total ? 1 / std::sqrt(spread) : 0;
	for (float &value : shape.values) {
		value *= factor;
	}
}

float Kernel::normalise(float product, float sum, float squares) const
{
	const float spread = squares - sum * sum / total_weight;
	return spread > FLAT * total_weight ? product / std::sqrt(spread) : 0;
}

float Kernel::correlate(const Plane &plane, int x, int y) const
{
	const auto [product, sum, squares] = sum_at(plane, shape, weights, x, y);
	return normalise(product, sum, squares);
}

Plane Kernel::correlate_all(const Plane &plane) const
{
	Plane scores(plane.width - shape.width + 1, plane.height - shape.height + 1);
	for (int y = 0; y < scores.height; y++) {
		int x = 0;
		for (Sums sums[LANES]; x + LANES <= scores.width; x += LANES) {
			sum_along(plane, shape, weights, x, y, sums);
			for (int lane = 0; lane < LANES; lane++) {
				scores.row(y)[x + lane] = normalise(sums[lane].product, sums[lane].sum, sums[lane].squares);
			}
		}
		for (; x < scores.width; x++) {
			scores.row(y)[x] = correlate(plane, x, y);
		}
	}
	return scores;
}
