#include "placement.hpp"

#include "server.hpp"
#include "x11.hpp"

namespace hands::placement
{

void prepare(PHLWINDOW view)
{
	pid_t pid = hyprland::pidOf(view);
	auto *seat = server->seatBehind(pid);
	/* Of an app that the person shares, it is only known later whose window it is. */
	if (seat && seat->familyOf(pid)) {
		hyprland::openQuietly(view);
	}
}

static PHLWORKSPACE workspaceFor(PHLWINDOW view, Seat &seat, window *origin)
{
	pid_t pid = hyprland::pidOf(view);
	auto sibling = std::ranges::find(seat.stack | std::views::reverse, pid, &window::pid);
	if (origin || sibling != seat.stack.rend()) {
		return (origin ? origin : *sibling)->view->m_workspace;
	}
	auto *name = seat.familyOf(pid);
	return name && !name->empty() ? hyprland::workspaceNamed(*name, view) : nullptr;
}

void place(PHLWINDOW view)
{
	server->settleSoon();
	auto *origin = isX11Popup(view) ? ownerOfPopup(view) : server->windowOf(hyprland::parentOf(view));
	if (origin && isX11Popup(view)) {
		server->x11Popups.emplace_back(view, origin->id);
	}
	auto *seat = server->seatBehind(hyprland::pidOf(view), origin);
	if (!seat) {
		return;
	}
	hyprland::openQuietly(view);
	if (auto workspace = workspaceFor(view, *seat, origin); workspace && workspace->m_monitor) {
		view->m_workspace = workspace;
		view->m_monitor = workspace->m_monitor;
	}
	seat->awaited.emplace_back(view);
}

static void fitOnMonitor(PHLWINDOW view)
{
	CBox box{hyprland::positionOf(view), hyprland::sizeOf(view)};
	CBox room = view->m_monitor ? view->m_monitor->logicalBoxMinusReserved() : box;
	Vector2D size{std::min(box.w, room.w), std::min(box.h, room.h)};
	CBox fitted{Vector2D(std::clamp(box.x, room.x, room.x + room.w - size.x),
	                     std::clamp(box.y, room.y, room.y + room.h - size.y)),
	            size};
	if (fitted != box) {
		g_layoutManager->setTargetGeom(fitted, view->layoutTarget());
	}
}

void adopt(window &opened)
{
	auto view = opened.view.lock();
	for (auto &seat : server->seats) {
		bool isAwaited = std::ranges::contains(seat.awaited, opened.view);
		std::erase_if(seat.awaited, [&](auto &each) { return !each || each == opened.view; });
		if (isAwaited) {
			fitOnMonitor(view);
		}
		if (isAwaited || seat.has(parentOf(opened)) || seat.familyOf(opened.pid)) {
			seat.activate(opened);
		}
		/* The X server has put it on top, where it would get the person's clicks. */
		if (isAwaited && hyprland::x11Of(view)) {
			seat.pointer.giveBack();
			x11::lower();
		}
	}
}

} // namespace hands::placement
