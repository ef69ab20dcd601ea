#include "clip.h"

void clip_add(struct clip *clip, struct box box)
{
	if (clip->count < MAX_CLIPS) {
		clip->boxes[clip->count++] = box;
	} else {
		clip->boxes[MAX_CLIPS - 1] = box_intersect(clip->boxes[MAX_CLIPS - 1], box);
	}
}

void clip_write(const struct clip *clip, struct box box, struct json *facts)
{
	if (clip->count == 0) {
		return;
	}
	struct box view = clip->boxes[clip->count - 1];
	for (int index = clip->count - 2; index >= 0; index--) {
		struct box narrower = box_intersect(view, clip->boxes[index]);
		// Of nested views, the outer one has to be scrolled first, and an empty box would not say which that
		// is.
		if (box_is_empty(narrower) && box_is_empty(box_intersect(view, box))) {
			break;
		}
		view = narrower;
	}
	json_box(facts, "clip", view);
}
