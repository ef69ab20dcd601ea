#include "pointer.hpp"

#include "server.hpp"
#include "x11.hpp"

namespace hands
{

/* libinput's value for one click of a wheel. */
constexpr double DEGREES_PER_NOTCH = 15;

void movePointerFocus(CWLPointerResource &device, CWlSurface *from, CWlSurface *to, Vector2D local,
                      bool withMotion)
{
	if (from && from != to) {
		device.m_resource->sendLeave(nextSerial(), from);
		device.sendFrame();
	}
	auto x = wl_fixed_from_double(local.x), y = wl_fixed_from_double(local.y);
	if (to && from != to) {
		device.m_resource->sendEnter(nextSerial(), to, x, y);
	}
	/* Menus select on motion, not on enter. */
	if (to && withMotion) {
		device.m_resource->sendMotion(server->time(), x, y);
	}
	if (to) {
		device.sendFrame();
	}
}

Hit Pointer::pick()
{
	if (!point) {
		return {};
	}
	/* A held button keeps the pointer on the surface that was pressed, unless a menu has grabbed it. */
	if (held.empty() || !seat.grabs.empty() || seat.drag.isActive()) {
		return hitTest(seat.stack, *point);
	}
	for (auto *each : seat.stack) {
		for (auto &placed : surfacesOf(*each)) {
			if (placed.surface == loan.entered.lock()) {
				return {each, placed.surface, *point - placed.bounds.pos()};
			}
		}
	}
	return {};
}

bool Pointer::borrow(const Hit &hit, bool withMotion)
{
	wl_client *client = hit.surface->client();
	bool isNew = !loan.isWith(client);
	if (isNew) {
		giveBack();
		for (auto &device : PROTO::seat->m_pointers) {
			if (device->good() && device->m_resource->client() == client &&
			    !device->m_pressedButtons.empty()) {
				return false;
			}
		}
		for (auto &other : server->seats) {
			if (other.pointer.loan.isWith(client)) {
				other.pointer.cutOff();
			}
		}
	}
	if (x11::isXWayland(client) && (isNew || !x11::isOnTop(*hit.owner)) && !x11::raise(*hit.owner)) {
		return false;
	}
	if (isNew) {
		loan.begin(client, PROTO::seat->m_pointers);
	}
	loan.forEach([&](auto &device) {
		movePointerFocus(device, onWire(isNew ? device.m_currentSurface : loan.entered), onWire(hit.surface),
		                 hit.local, withMotion);
	});
	loan.entered = hit.surface;
	return true;
}

bool Pointer::refocus(bool withMotion)
{
	Hit hit = pick();
	if (seat.drag.isActive()) {
		giveBack();
		seat.drag.moveTo(hit);
	} else if (!hit.surface) {
		giveBack();
	} else if (!borrow(hit, withMotion)) {
		return false;
	}
	over = hit.owner ? hit.owner->id : 0;
	corner = hit.owner ? boundsOf(*hit.owner).pos() : Vector2D{};
	return true;
}

window *Pointer::windowUnder() const { return server->windowWith(over); }

void Pointer::followLayout()
{
	if (auto *under = windowUnder(); under && point) {
		Vector2D now = boundsOf(*under).pos();
		*point += now - std::exchange(corner, now);
	}
	if (loan.client) {
		/* A menu that opens under a held button would take motion for a drag, and the release for a choice.
		 */
		refocus(!isPressed());
	}
}

void Pointer::button(uint32_t code, bool down)
{
	if (down == std::ranges::contains(held, code)) {
		return;
	}
	if (down) {
		held.push_back(code);
	} else {
		std::erase(held, code);
	}
	auto state = down ? WL_POINTER_BUTTON_STATE_PRESSED : WL_POINTER_BUTTON_STATE_RELEASED;
	if (!seat.drag.isActive()) {
		loan.forEach([&](auto &device) {
			device.m_resource->sendButton(nextSerial(), server->time(), code, state);
			device.sendFrame();
		});
	} else if (held.empty()) {
		seat.drag.drop();
	}
}

/* Part of a notch has no click, as on a wheel that turns freely. */
void Pointer::turnWheel(wl_pointer_axis axis, double notches)
{
	int sign = notches < 0 ? -1 : 1;
	for (double left = std::abs(notches); left > 0; left--) {
		loan.forEach([&](auto &device) {
			auto &wire = *device.m_resource;
			if (wire.version() >= WL_POINTER_AXIS_SOURCE_SINCE_VERSION) {
				wire.sendAxisSource(WL_POINTER_AXIS_SOURCE_WHEEL);
			}
			if (left >= 1 && wire.version() >= WL_POINTER_AXIS_VALUE120_SINCE_VERSION) {
				wire.sendAxisValue120(axis, sign * 120);
			} else if (left >= 1 && wire.version() >= WL_POINTER_AXIS_DISCRETE_SINCE_VERSION) {
				wire.sendAxisDiscrete(axis, sign);
			}
			wire.sendAxis(server->time(), axis,
			              wl_fixed_from_double(sign * std::min(left, 1.0) * DEGREES_PER_NOTCH));
			device.sendFrame();
		});
	}
}

void Pointer::glide(Vector2D notches)
{
	loan.forEach([&](auto &device) {
		auto &wire = *device.m_resource;
		if (wire.version() >= WL_POINTER_AXIS_SOURCE_SINCE_VERSION) {
			wire.sendAxisSource(WL_POINTER_AXIS_SOURCE_FINGER);
		}
		if (notches.x != 0) {
			wire.sendAxis(server->time(), WL_POINTER_AXIS_HORIZONTAL_SCROLL,
			              wl_fixed_from_double(notches.x * DEGREES_PER_NOTCH));
		}
		if (notches.y != 0) {
			wire.sendAxis(server->time(), WL_POINTER_AXIS_VERTICAL_SCROLL,
			              wl_fixed_from_double(notches.y * DEGREES_PER_NOTCH));
		}
		if (notches == Vector2D{} && wire.version() >= WL_POINTER_AXIS_STOP_SINCE_VERSION) {
			wire.sendAxisStop(server->time(), WL_POINTER_AXIS_VERTICAL_SCROLL);
		}
		device.sendFrame();
	});
}

void Pointer::wheel(Vector2D notches)
{
	turnWheel(WL_POINTER_AXIS_HORIZONTAL_SCROLL, notches.x);
	turnWheel(WL_POINTER_AXIS_VERTICAL_SCROLL, notches.y);
}

void Pointer::releaseAll()
{
	seat.drag.cancel();
	while (!held.empty()) {
		button(held.back(), false);
	}
}

void Pointer::cutOff(const wl_protocol_logger_message *next)
{
	wasCutOff = wasCutOff || isPressed();
	releaseAll();
	giveBack(next);
}

void Pointer::giveBack(const wl_protocol_logger_message *next)
{
	if (x11::isXWayland(loan.client) && loan.client && !x11::lower()) {
		server->x11Backlog.begin(loan.client);
	}
	bool isEntering = next && next->message_opcode == WL_POINTER_ENTER;
	loan.forEach([&](auto &device) {
		movePointerFocus(device, onWire(loan.entered), isEntering ? nullptr : onWire(device.m_currentSurface),
		                 g_pSeatManager->m_lastLocalCoords);
	});
	loan.end();
}

} // namespace hands
