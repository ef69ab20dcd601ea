#include "marker.hpp"

#include "server.hpp"

namespace hands
{

constexpr double LINE = 3, DOT = 14;

Marker::Marker()
{
	stage = hyprland::onRenderStage([this](eRenderStage now) {
		if (now == RENDER_POST_WINDOW) {
			draw();
		}
	});
}

Marker::~Marker()
{
	/* The last frame's rectangles would otherwise be freed by code that has been unloaded. */
	hyprland::renderPass().removeAllOfType("CRectPassElement");
}

void Marker::damage()
{
	for (auto &mark : marks) {
		if (mark.view && g_pHyprRenderer->shouldRenderWindow(mark.view.lock())) {
			g_pHyprRenderer->damageBox(mark.box.copy().expand(1));
		}
	}
}

void Marker::update()
{
	std::vector<Mark> now;
	for (auto &seat : server->seats) {
		if (!seat.active || !server->settings.showsMarker->value() || server->whyTakenOver()) {
			continue;
		}
		auto view = seat.active->view.lock();
		auto [x, y] = hyprland::positionOf(view);
		auto [width, height] = hyprland::sizeOf(view);
		for (CBox line : {CBox{x, y, width, LINE}, CBox{x, y + height - LINE, width, LINE},
		                  CBox{x, y, LINE, height}, CBox{x + width - LINE, y, LINE, height}}) {
			now.push_back({view, line, false});
		}
		if (auto *under = seat.pointer.point ? hitTest(seat.stack, *seat.pointer.point).owner : nullptr) {
			now.push_back(
			    {under->view, CBox{*seat.pointer.point + screen().area.pos(), {}}.expand(DOT / 2), true});
		}
	}
	if (now != marks) {
		damage();
		marks = now;
		damage();
	}
}

void Marker::draw()
{
	auto view = hyprland::renderData().currentWindow.lock();
	auto monitor = hyprland::renderData().pMonitor.lock();
	for (auto &mark : marks) {
		if (view && monitor && mark.view.lock() == view) {
			CRectPassElement::SRectData rectangle{};
			rectangle.box = mark.box.copy().translate(-monitor->m_position).scale(monitor->m_scale).round();
			rectangle.color = CHyprColor(0xffe8590c);
			rectangle.round = mark.isDot ? rectangle.box.w / 2 : 0;
			hyprland::addToPass(makeUnique<CRectPassElement>(rectangle));
		}
	}
}

} // namespace hands
