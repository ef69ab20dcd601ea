#include "x11_backlog.hpp"

#include <linux/input-event-codes.h>

#include "server.hpp"

namespace hands
{

/* In milliseconds. */
constexpr int RETRY_INTERVAL = 20;

void X11Backlog::begin(wl_client *xwayland)
{
	if (!isActive()) {
		keyboard.begin(xwayland, PROTO::seat->m_keyboards);
		pointer.begin(xwayland, PROTO::seat->m_pointers);
		retry.setUnlessSet(RETRY_INTERVAL);
	}
}

/* libwayland writes an event from the very arguments that it has shown to its loggers. */
static wl_argument *editableArguments(const wl_protocol_logger_message &event)
{
	return const_cast<wl_argument *>(event.arguments);
}

void X11Backlog::hold(const wl_protocol_logger_message &event)
{
	if (wl_resource_get_client(event.resource) != keyboard.client) {
		return;
	}
	std::string_view interface = wl_resource_get_class(event.resource);
	if (interface == "wl_keyboard" && event.message_opcode == WL_KEYBOARD_KEY) {
		holdKey(event);
	} else if (interface == "wl_pointer") {
		holdPointerEvent(event);
	}
}

static auto personsModifiers()
{
	auto device = g_pSeatManager->m_keyboard;
	return device ? device->m_modifiersState : decltype(device->m_modifiersState){};
}

/* The X server ignores the release of a key or a button that is not down. */
void X11Backlog::holdKey(const wl_protocol_logger_message &event)
{
	auto *arguments = editableArguments(event);
	uint32_t code = std::exchange(arguments[2].u, KEY_RESERVED);
	uint32_t state = std::exchange(arguments[3].u, WL_KEYBOARD_KEY_STATE_RELEASED);
	events.push_back(
	    KeyEvent{Desktop::focusState()->window(), personsModifiers(), arguments[1].u, code, state});
}

/* Motion goes through, since it only hovers. Each event that is held has its own position. */
void X11Backlog::holdPointerEvent(const wl_protocol_logger_message &event)
{
	int opcode = event.message_opcode;
	bool isFrame = opcode == WL_POINTER_FRAME;
	bool isAction = opcode == WL_POINTER_BUTTON || opcode == WL_POINTER_AXIS ||
	                opcode == WL_POINTER_AXIS_DISCRETE || opcode == WL_POINTER_AXIS_VALUE120;
	if (!isAction && !(isFrame && isFrameOpen)) {
		return;
	}
	isFrameOpen = isAction;
	events.push_back(PointerEvent{g_pSeatManager->m_state.pointerFocus,
	                              g_pSeatManager->m_lastLocalCoords,
	                              opcode,
	                              {event.arguments, event.arguments + event.arguments_count}});
	/* The last argument of each is its state or its distance. */
	if (isAction) {
		editableArguments(event)[event.arguments_count - 1].u = 0;
	}
}

bool X11Backlog::send(const KeyEvent &event)
{
	if (!validMapped(event.view)) {
		return true;
	}
	if (!x11::focus(event.view.lock(), true)) {
		return false;
	}
	keyboard.forEach([&](auto &device) {
		auto &[depressed, latched, locked, group] = event.modifiers;
		device.m_resource->sendModifiers(nextSerial(), depressed, latched, locked, group);
		device.m_resource->sendKey(nextSerial(), event.time, event.code,
		                           static_cast<wl_keyboard_key_state>(event.state));
	});
	if (event.state == WL_KEYBOARD_KEY_STATE_PRESSED) {
		pressedKeys.insert(event.code);
	} else {
		pressedKeys.erase(event.code);
	}
	return true;
}

void X11Backlog::movePointer(WP<CWLSurfaceResource> surface, Vector2D local)
{
	pointer.forEach(
	    [&](auto &device) { movePointerFocus(device, onWire(pointer.entered), onWire(surface), local); });
	pointer.entered = surface;
}

bool X11Backlog::send(PointerEvent &event)
{
	if (!onWire(event.surface)) {
		return true;
	}
	/* A move ends a frame, and the events of one turn of the wheel would then each scroll. */
	if (!std::exchange(isFrameOpen, event.opcode != WL_POINTER_FRAME)) {
		movePointer(event.surface, event.local);
	}
	pointer.forEach([&](auto &device) {
		wl_resource_post_event_array(device.m_resource->resource(), event.opcode, event.arguments.data());
	});
	return true;
}

bool X11Backlog::sendAll()
{
	WP<CWLSurfaceResource> underPointer;
	pointer.forEach([&](auto &device) { underPointer = device.m_currentSurface; });
	pointer.entered = underPointer;
	isFrameOpen = false;
	bool hasMoved = false;
	while (!events.empty() && std::visit([this](auto &event) { return send(event); }, events.front())) {
		hasMoved = hasMoved || std::holds_alternative<PointerEvent>(events.front());
		events.pop_front();
	}
	if (hasMoved) {
		movePointer(underPointer, g_pSeatManager->m_lastLocalCoords);
	}
	return events.empty();
}

/* Hyprland sends no release for a key that the person let go of in a Wayland app. */
void X11Backlog::restoreKeyboard()
{
	keyboard.forEach([&](auto &device) {
		auto [depressed, latched, locked, group] = personsModifiers();
		if (!device.m_currentSurface) {
			for (uint32_t code : pressedKeys) {
				device.m_resource->sendKey(nextSerial(), server->time(), code,
				                           WL_KEYBOARD_KEY_STATE_RELEASED);
			}
			depressed = 0;
		}
		device.m_resource->sendModifiers(nextSerial(), depressed, latched, locked, group);
	});
}

void X11Backlog::flush()
{
	if (x11::isAlive()) {
		for (auto &seat : server->seats) {
			if (seat.keyboard.loan.isWith(keyboard.client)) {
				seat.keyboard.giveBack();
			}
		}
		if (!x11::lower() || !sendAll() || !x11::focus(Desktop::focusState()->window(), true)) {
			retry.setUnlessSet(RETRY_INTERVAL);
			return;
		}
		restoreKeyboard();
	}
	events.clear();
	pressedKeys.clear();
	keyboard.end();
	pointer.end();
	server->stopWatchingIfUnused();
}

} // namespace hands
