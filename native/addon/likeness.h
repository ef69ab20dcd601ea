#ifndef HANDS_LIKENESS_H
#define HANDS_LIKENESS_H

#include <array>

#include "plane.h"

using Colours = std::array<Plane, 3>;

// A template at the frame's scale.
class Template
{
  public:
	// `is_shape`: it has one colour, and its outline is in its alpha channel.
	Template(const Pixels &source, float zoom, float frame_scale, bool is_shape);

	// Up to 1, by the part of it that is least like the frame with its corner at that point.
	float likeness(const Pixels &frame, int left, int top) const;

	// Of judging one place, in pixels.
	double cost() const
	{
		return double(variants.size()) * mask.values.size();
	}

	Plane grey, mask;

  private:
	struct Variant {
		Colours colours;
		Plane alpha;
	};

	// More than one where it was made at another scale, at which letters fall between pixels in other ways.
	std::vector<Variant> variants;
	Plane importance;
	float strictness;
	int tile_size, softness = 0;
	bool is_shape;
};

#endif
