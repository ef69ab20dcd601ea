#include "keyboard.hpp"

#include <sys/mman.h>

#include "server.hpp"
#include "x11.hpp"

namespace hands
{

static xkb_keymap *personsKeymap()
{
	return g_pSeatManager->m_keyboard ? g_pSeatManager->m_keyboard->m_xkbKeymap : nullptr;
}

Keyboard::Keyboard(Seat &owner) : seat(owner) { useLayout(); }

Keyboard::~Keyboard() { keys_finish(&keys); }

void Keyboard::useLayout()
{
	static const key_sink SINK{
	    [](struct keys *all) { static_cast<Keyboard *>(all->data)->sendKeymap(); },
	    [](struct keys *all, key_modifiers held) { static_cast<Keyboard *>(all->data)->sendModifiers(held); },
	    [](struct keys *all, uint32_t code, bool down) {
		    static_cast<Keyboard *>(all->data)->sendKey(code, down);
	    },
	};
	keys_init(&keys, personsKeymap() ? personsKeymap() : server->spareKeymap, &SINK, this);
	needsSetup = true;
}

void Keyboard::followLayout()
{
	uint32_t held[KEY_CODES];
	if (personsKeymap() && personsKeymap() != keys.base && keys_held(&keys, held) == 0) {
		keys_finish(&keys);
		useLayout();
	}
}

void Keyboard::sendKeymap()
{
	if (!loan.client) {
		return;
	}
	char *text = xkb_keymap_get_as_string(keys.keymap, XKB_KEYMAP_FORMAT_TEXT_V1);
	ssize_t size = text ? strlen(text) + 1 : 0;
	Hyprutils::OS::CFileDescriptor file{memfd_create("hands-keymap", MFD_CLOEXEC)};
	if (text && write(file.get(), text, size) == size) {
		loan.forEach([&](auto &device) {
			device.m_resource->sendKeymap(WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1, file.get(), size);
		});
		hasOwnKeymap = true;
	}
	free(text);
}

void Keyboard::sendModifiers(key_modifiers held)
{
	loan.forEach([&](auto &device) {
		device.m_resource->sendModifiers(nextSerial(), held.depressed, 0, held.locked, 0);
	});
}

void Keyboard::sendKey(uint32_t code, bool down)
{
	auto state = down ? WL_KEYBOARD_KEY_STATE_PRESSED : WL_KEYBOARD_KEY_STATE_RELEASED;
	loan.forEach(
	    [&](auto &device) { device.m_resource->sendKey(nextSerial(), server->time(), code, state); });
}

static void moveFocus(CWLKeyboardResource &device, CWlSurface *from, CWlSurface *to, std::span<uint32_t> held)
{
	wl_array codes{held.size_bytes(), held.size_bytes(), held.data()};
	if (from && from != to) {
		device.m_resource->sendLeave(nextSerial(), from);
	}
	if (to && from != to) {
		device.m_resource->sendEnter(nextSerial(), to, &codes);
	}
}

/* Qt 5 and Chromium go by this state, and not by the keyboard. */
void Keyboard::showActive(PHLWINDOW view)
{
	auto setActive = [](PHLWINDOW each, bool is) {
		auto xdg = each ? hyprland::xdgOf(each) : nullptr;
		if (xdg && xdg->m_toplevel) {
			xdg->m_toplevel->setActive(is);
		}
	};
	auto before = std::exchange(activated, view).lock();
	if (before != view && before != Desktop::focusState()->window()) {
		setActive(before, false);
	}
	setActive(view, true);
}

/* Where the person is in the same window, no leave or enter tells the app which keys are down. */
void Keyboard::sendHeldKeysIfShared(bool down)
{
	uint32_t codes[KEY_CODES];
	if (loan.entered && loan.entered == g_pSeatManager->m_state.keyboardFocus) {
		for (uint32_t code : std::span{codes, keys_held(&keys, codes)}) {
			sendKey(code, down);
		}
	}
}

bool Keyboard::borrow(window &target)
{
	auto surface = surfaceOf(target);
	wl_client *client = surface->client();
	bool isNew = !loan.isWith(client);
	if (isNew) {
		giveBack();
		for (auto &other : server->seats) {
			if (other.keyboard.loan.isWith(client)) {
				other.keyboard.giveBack();
			}
		}
		loan.begin(client, PROTO::seat->m_keyboards);
	}
	if (!loan.isWith(client)) {
		loan.end();
		return true;
	}
	if (x11::isXWayland(client) && (server->x11Backlog.isActive() || !x11::focus(target.view.lock()))) {
		giveBack();
		return false;
	}
	bool isSetUp = isNew || std::exchange(needsSetup, false);
	if (isSetUp) {
		if (hasOwnKeymap || keys.keymap != personsKeymap()) {
			sendKeymap();
		}
		/* Apps repeat keys by their own timers, so a busy app would repeat a key that was only tapped. */
		loan.forEach([](auto &device) {
			if (device.m_resource->version() >= WL_KEYBOARD_REPEAT_INFO_SINCE_VERSION) {
				device.m_resource->sendRepeatInfo(0, 0);
			}
		});
	}
	bool hasMoved = loan.entered.lock() != surface;
	if (hasMoved) {
		uint32_t codes[KEY_CODES];
		std::span held{codes, keys_held(&keys, codes)};
		loan.forEach([&](auto &device) {
			moveFocus(device, onWire(isNew ? device.m_currentSurface : loan.entered), onWire(surface), held);
		});
		loan.entered = surface;
		if (isNew) {
			sendHeldKeysIfShared(true);
		}
	}
	if (hasMoved || isSetUp) {
		sendModifiers(keys_modifiers(&keys));
	}
	seat.clipboard.offer(hasMoved);
	showActive(target.view.lock());
	return true;
}

/* Hyprland has counted the key of an event before it sends that. */
static std::vector<uint32_t> personsKeysBefore(const wl_protocol_logger_message *next)
{
	auto held = g_pInputManager->getKeysFromAllKBs();
	if (next && next->message_opcode == WL_KEYBOARD_KEY) {
		std::erase(held, next->arguments[2].u);
		if (next->arguments[3].u == WL_KEYBOARD_KEY_STATE_RELEASED) {
			held.push_back(next->arguments[2].u);
		}
	}
	return held;
}

void Keyboard::giveBack(const wl_protocol_logger_message *next)
{
	if (!loan.client) {
		return;
	}
	if (x11::isXWayland(loan.client)) {
		x11::catchUp();
		if (!x11::focus(Desktop::focusState()->window(), true)) {
			server->x11Backlog.begin(loan.client);
		}
	}
	auto keyboard = g_pSeatManager->m_keyboard.lock();
	auto held = personsKeysBefore(next);
	bool isEntering = next && next->message_opcode == WL_KEYBOARD_ENTER;
	if (!isEntering) {
		sendHeldKeysIfShared(false);
	}
	sendModifiers({});
	loan.forEach([&](auto &device) {
		if (hasOwnKeymap) {
			device.m_lastKeymap.clear();
			device.sendKeymap(keyboard);
		}
		device.repeatInfo(std::exchange(device.m_lastRate, -1), device.m_lastDelayMs);
		auto *persons = isEntering ? nullptr : onWire(device.m_currentSurface);
		moveFocus(device, onWire(loan.entered), persons, held);
		if (persons && keyboard) {
			auto &[depressed, latched, locked, group] = keyboard->m_modifiersState;
			device.sendMods(depressed, latched, locked, group);
		}
	});
	loan.end();
	hasOwnKeymap = false;
	showActive(nullptr);
}

void Keyboard::noticeEvent(const wl_protocol_logger_message &event)
{
	if (event.message_opcode == WL_KEYBOARD_KEYMAP || event.message_opcode == WL_KEYBOARD_REPEAT_INFO) {
		needsSetup = true;
	} else {
		giveBack(&event);
	}
}

} // namespace hands
