#ifndef HANDS_CLIP_H
#define HANDS_CLIP_H

#include "json.h"

enum { MAX_CLIPS = 32 };

/* The boxes of the ancestors that clip a widget, innermost first. */
struct clip {
	struct box boxes[MAX_CLIPS];
	int count;
};

void clip_add(struct clip *clip, struct box box);

/* Writes the member `clip` for a widget that lies at `box`, unless nothing clips it. */
void clip_write(const struct clip *clip, struct box box, struct json *facts);

#endif
