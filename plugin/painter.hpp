// Paints apps' own buffers into a frame, so that nothing of the desktop gets in: no cover, dimming, border or
// marker.
#pragma once

#include "hyprland.hpp"

namespace hands
{

struct Layer {
	SP<Render::ITexture> texture; // black if null
	CBox to;                      // in the frame's pixels
	CBox from = {0, 0, 1, 1};     // in parts of the texture, once that is upright
	wl_output_transform transform = WL_OUTPUT_TRANSFORM_NORMAL;
	bool isSmoothed = false;
};

class Painter
{
  public:
	~Painter();

	/* As xrgb8888. Empty if the GPU has refused. */
	std::vector<uint32_t> paint(int width, int height, const std::vector<Layer> &layers);

  private:
	GLuint program = 0;

	void draw(const Layer &layer, Vector2D frame, GLuint sampler);
};

} // namespace hands
