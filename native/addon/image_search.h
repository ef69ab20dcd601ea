#ifndef HANDS_IMAGE_SEARCH_H
#define HANDS_IMAGE_SEARCH_H

#include "plane.h"

struct Place {
	int x, y;
	float score;
};

struct Search {
	// How much lower than an exact copy a place may correlate.
	float slack;
	// A place also counts with its brightness inverted.
	bool ignores_sign;
};

// The places where the frame correlates well with the template, and in any case the best few.
std::vector<Place> search_image(const Pixels &frame, const Plane &grey, const Plane &mask, Search search);

#endif
