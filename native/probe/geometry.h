#ifndef HANDS_GEOMETRY_H
#define HANDS_GEOMETRY_H

#include <stdbool.h>

/* These two have the layouts of QPointF and QRectF. */
struct point {
	double x, y;
};

struct box {
	double x, y, width, height;
};

static inline bool box_is_empty(struct box box)
{
	return !(box.width > 0 && box.height > 0);
}

static inline bool box_contains(struct box box, struct point point)
{
	return point.x >= box.x && point.y >= box.y && point.x < box.x + box.width &&
	       point.y < box.y + box.height;
}

/* hands aims at whole pixels, within boxes whose edges were rounded. */
static inline bool box_nearly_contains(struct box box, struct point point)
{
	return !box_is_empty(box) &&
	       box_contains((struct box){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, point);
}

static inline struct box box_intersect(struct box a, struct box b)
{
	double left = a.x > b.x ? a.x : b.x;
	double top = a.y > b.y ? a.y : b.y;
	double right = a.x + a.width < b.x + b.width ? a.x + a.width : b.x + b.width;
	double bottom = a.y + a.height < b.y + b.height ? a.y + a.height : b.y + b.height;
	return (struct box){left, top, right > left ? right - left : 0, bottom > top ? bottom - top : 0};
}

#endif
