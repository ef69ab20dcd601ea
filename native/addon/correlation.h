#ifndef HANDS_CORRELATION_H
#define HANDS_CORRELATION_H

#include "plane.h"

// A template, made ready for normalised cross-correlation under a mask.
class Kernel
{
  public:
	Kernel(const Plane &grey, Plane mask);

	// From -1 to 1, with its corner at that point. It is 0 where either is flat.
	float correlate(const Plane &plane, int x, int y) const;
	// At every point where it fits.
	Plane correlate_all(const Plane &plane) const;

	Plane weights;

  private:
	float normalise(float product, float sum, float squares) const;

	// Weighted, with a mean of 0 and a norm of 1.
	Plane shape;
	float total_weight = 0;
};

#endif
