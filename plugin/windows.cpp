#include "windows.hpp"

#include "server.hpp"
#include "x11.hpp"

namespace hands
{

Screen screen()
{
	CRegion all;
	double scale = 1;
	for (auto &monitor : hyprland::monitors()) {
		all.add(monitor->logicalBox());
		scale = std::max<double>(scale, monitor->m_scale);
	}
	return {all.getExtents(), std::round(scale * 120) / 120};
}

Surface surfaceOf(const window &subject) { return subject.view->wlSurface()->resource(); }

window *parentOf(const window &subject) { return server->windowOf(hyprland::parentOf(subject.view.lock())); }

/* The part that is not shadow, from the surface's own corner. */
static CBox geometryOf(Surface surface, SP<CXDGSurfaceResource> xdg)
{
	CBox whole{{}, surface->m_current.size};
	return xdg && !xdg->m_current.geometry.empty() ? whole.intersection(xdg->m_current.geometry) : whole;
}

/* The size is the app's own, which Hyprland stretches while the app lags, or where X11 apps go unscaled. */
CBox boundsOf(const window &subject)
{
	auto view = subject.view.lock();
	return {(hyprland::positionOf(view) - screen().area.pos()).round(),
	        geometryOf(surfaceOf(subject), hyprland::xdgOf(view)).size()};
}

static void addTree(std::vector<PlacedSurface> &list, const PlacedSurface &root)
{
	root.surface->breadthfirst(
	    [&](Surface surface, const Vector2D &offset, void *) {
		    CBox box{root.bounds.pos() + offset, surface->m_current.size};
		    if (surface == root.surface) {
			    list.push_back(root);
		    } else if (surface->m_current.texture) {
			    list.push_back({surface, box, box, "subsurface", root.surface, false});
		    }
	    },
	    nullptr);
}

static PlacedSurface place(Surface surface, SP<CXDGSurfaceResource> xdg, Vector2D corner, Surface parent,
                           bool grab)
{
	CBox geometry = geometryOf(surface, xdg);
	return {surface,
	        {corner - geometry.pos(), surface->m_current.size},
	        {corner, geometry.size()},
	        parent ? "popup" : "toplevel",
	        parent,
	        grab};
}

static void addPopups(std::vector<PlacedSurface> &list, SP<CXDGSurfaceResource> parent, Vector2D corner)
{
	for (auto &popup : parent->m_popups) {
		auto xdg = popup ? popup->m_surface.lock() : nullptr;
		if (!xdg || !xdg->m_mapped || !xdg->m_surface) {
			continue;
		}
		bool grab = std::ranges::contains(PROTO::xdgShell->m_grabbed, popup) ||
		            std::ranges::any_of(server->seats,
		                                [&](auto &seat) { return std::ranges::contains(seat.grabs, popup); });
		Vector2D own = corner + popup->m_geometry.pos();
		addTree(list, place(xdg->m_surface.lock(), xdg, own, parent->m_surface.lock(), grab));
		addPopups(list, xdg, own);
	}
}

bool isX11Popup(PHLWINDOW view) { return hyprland::x11Of(view) && hyprland::x11Of(view)->m_overrideRedirect; }

window *ownerOfPopup(PHLWINDOW view)
{
	if (auto parent = server->windowOf(hyprland::parentOf(view))) {
		return parent;
	}
	pid_t pid = hyprland::pidOf(view);
	auto seat = server->seatBehind(pid);
	auto likeliest = seat ? seat->active : server->windowOf(Desktop::focusState()->window());
	if (likeliest && likeliest->pid == pid) {
		return likeliest;
	}
	auto newest = std::ranges::find(server->windows | std::views::reverse, pid, &window::pid);
	return newest == server->windows.rend() ? nullptr : &*newest;
}

static void addX11Popups(std::vector<PlacedSurface> &list, const window &owner, Vector2D corner)
{
	Vector2D origin = hyprland::x11Of(owner.view.lock())->m_geometry.pos();
	bool isPressed = std::ranges::any_of(server->seats, [](auto &seat) { return seat.pointer.isPressed(); });
	for (auto &[view, ownerId] : server->x11Popups) {
		auto x11 = ownerId == owner.id && view ? hyprland::x11Of(view.lock()) : nullptr;
		if (x11 && x11->m_surface) {
			addTree(list, place(x11->m_surface.lock(), nullptr, corner + x11->m_geometry.pos() - origin,
			                    surfaceOf(owner), !isPressed && x11::isMenu(x11)));
		}
	}
}

std::vector<PlacedSurface> surfacesOf(const window &subject)
{
	std::vector<PlacedSurface> list;
	auto xdg = hyprland::xdgOf(subject.view.lock());
	Vector2D corner = boundsOf(subject).pos();
	addTree(list, place(surfaceOf(subject), xdg, corner, nullptr, false));
	if (xdg) {
		addPopups(list, xdg, corner);
	} else {
		addX11Popups(list, subject, corner);
	}
	return list;
}

Hit hitTest(const std::vector<window *> &stack, Vector2D point)
{
	Hit topmost;
	for (auto *each : stack) {
		for (auto &placed : surfacesOf(*each)) {
			auto &state = placed.surface->m_current;
			Vector2D local = point - placed.bounds.pos();
			if (CBox{{}, state.size}.containsPoint(local) &&
			    hyprland::inputRegionOf(state).containsPoint(local)) {
				topmost = {each, placed.surface, local};
			}
		}
	}
	return topmost;
}

json_t *boxToJson(CBox box)
{
	box.round();
	return json_pack("{si si si si}", "x", int(box.x), "y", int(box.y), "width", int(box.w), "height",
	                 int(box.h));
}

static bool isOpening(SP<CXDGSurfaceResource> xdg)
{
	return xdg && xdg->m_owner && std::ranges::any_of(xdg->m_owner->m_surfaces, [](auto &other) {
		       return other && !other->m_mapped && (other->m_toplevel || other->m_popup);
	       });
}

json_t *describe(const window &subject, bool isActive, bool isForeign)
{
	json_t *surfaces = json_array();
	for (auto &[surface, bounds, geometry, kind, parent, grab] : surfacesOf(subject)) {
		json_array_append_new(surfaces,
		                      json_pack("{sI ss so so so sb}", "id", server->frames.idOf(surface), "kind",
		                                kind, "parent", id_to_json(server->frames.idOf(parent)), "bounds",
		                                boxToJson(bounds), "geometry", boxToJson(geometry), "grab", grab));
	}
	auto view = subject.view.lock();
	auto x11 = hyprland::x11Of(view);
	auto *parent = parentOf(subject);
	/* Hyprland draws every window's border, and tells each that it is maximized so that it draws none itself.
	 */
	return json_pack("{sI si so so so sb sb sb sb sb sb sb so so}", "id", subject.id, "pid", subject.pid,
	                 "title", text_to_json(hyprland::titleOf(view).c_str()), "appId",
	                 text_to_json(hyprland::appIdOf(view).c_str()), "parent",
	                 id_to_json(parent ? parent->id : 0), "active", isActive, "foreign", isForeign,
	                 "maximized", false, "decorated", true, "opening", isOpening(hyprland::xdgOf(view)),
	                 "splash", x11 && x11::hasType(x11, "SPLASH"), "x11", bool(x11), "bounds",
	                 boxToJson(boundsOf(subject)), "surfaces", surfaces);
}

} // namespace hands
