#include "methods.hpp"
#include "server.hpp"
#include "x11.hpp"

namespace hands
{

/* Hyprland disconnects an app that leaves 1 MiB unread, and the person would lose their work with it. */
constexpr int MAX_UNREAD = 128 * 1024;

static bool isAllowed(request *request, const input_step &step)
{
	bool isKey = step.type == INPUT_KEY || step.type == INPUT_TEXT;
	if (step.type == INPUT_IME) {
		return request_fail(request, "unsupported", "a live desktop's input method is the person's");
	}
	return step.type == INPUT_IDLE ||
	       (isKey ? server->settings.allowsKeyboard : server->settings.allowsPointer)->value() ||
	       request_fail(request, "forbidden", "Hyprland's setting plugin:hands:%s forbids this input",
	                    isKey ? "keyboard" : "pointer");
}

static bool isReading(request *request, const window *receiver)
{
	return !receiver || unreadBytes(surfaceOf(*receiver)->client()) <= MAX_UNREAD ||
	       request_fail(request, "failed", "the app has not read the input that it was sent before");
}

/* It would get the input, whichever window that is addressed to. */
static bool hasPersonsMenu(const Seat &seat, const window &target)
{
	wl_client *client = surfaceOf(target)->client();
	if (x11::isXWayland(client)) {
		return std::ranges::any_of(server->x11Popups, [&](auto &popup) {
			return popup.first && x11::isMenu(hyprland::x11Of(popup.first.lock())) &&
			       !seat.has(server->windowWith(popup.second));
		});
	}
	return std::ranges::any_of(PROTO::xdgShell->m_grabbed, [&](auto &popup) {
		return popup && popup->good() && popup->m_resource->client() == client;
	});
}

static bool takeKeyboard(request *request, Seat &seat)
{
	return !server->settings.allowsKeyboard->value() || seat.keyboard.borrow(*seat.active) ||
	       request_fail(request, seat.hasDeliveredPart ? "failed" : "busy", "the X server does not answer");
}

static void focus(Seat &seat, window &target)
{
	if (seat.active != &target) {
		seat.dismissMenus();
	}
	seat.activate(target);
}

static bool deliverKeys(request *request, Seat &seat, const input_step &step)
{
	if (!seat.active) {
		return (step.type == INPUT_KEY && !step.down) ||
		       request_fail(request, "no_focus", "no window has the keyboard focus");
	}
	if (hasPersonsMenu(seat, *seat.active) && (step.down || step.type == INPUT_TEXT)) {
		return request_fail(request, "failed", "the person has a menu open, which would get the keys");
	}
	if (!isReading(request, seat.active) || !takeKeyboard(request, seat)) {
		return false;
	}
	if (!seat.keyboard.loan.client) {
		return request_fail(request, "no_focus", "the app takes no keyboard");
	}
	if (step.type == INPUT_KEY ||
	    std::ranges::contains(std::span{step.symbols, step.symbol_count}, xkb_keysym_t{XKB_KEY_Return})) {
		seat.inputAt[seat.active->pid] = monotonic_milliseconds();
	}
	if (x11::isXWayland(seat.keyboard.loan.client) && !std::exchange(seat.hasTypedInX11, true)) {
		keys_introduce(&seat.keyboard.keys);
	}
	if (step.type == INPUT_KEY) {
		keys_set(&seat.keyboard.keys, step.symbols[0], step.down);
	} else {
		keys_type(&seat.keyboard.keys, step.symbols, step.symbol_count);
	}
	return true;
}

static bool press(request *request, Seat &seat, const input_step &step)
{
	auto *pressed = seat.pointer.windowUnder();
	if (pressed && hasPersonsMenu(seat, *pressed)) {
		return request_fail(request, "wrong_target", "the person has a menu open, which would get the press");
	}
	if (step.surface && step.surface != server->frames.idOf(seat.pointer.loan.entered.lock())) {
		return request_fail(request, "wrong_target", "another surface is under the pointer");
	}
	/* An app closes its own menu at a press beside it, and is told of one elsewhere. */
	if (!pressed || !seat.active || pressed->pid != seat.active->pid) {
		seat.dismissMenus();
	}
	if (pressed && seat.grabs.empty()) {
		seat.activate(*pressed);
	}
	if (seat.active && !takeKeyboard(request, seat)) {
		return false;
	}
	seat.pointer.wasCutOff = false;
	seat.pointer.button(step.button, true);
	return true;
}

static bool deliverPointer(request *request, Seat &seat, const input_step &step)
{
	auto &pointer = seat.pointer;
	bool isMove = step.type == INPUT_MOVE || step.type == INPUT_LEAVE,
	     isRelease = step.type == INPUT_BUTTON && !step.down;
	if (isRelease && std::exchange(pointer.wasCutOff, false)) {
		return request_fail(request, "failed",
		                    "the person's pointer came into the app while the button was held");
	}
	if (!isReading(request, pointer.windowUnder())) {
		return false;
	}
	if (isMove) {
		pointer.point = step.type == INPUT_MOVE ? std::optional(Vector2D(step.x, step.y)) : std::nullopt;
	}
	/* Since the last move, another X11 window may have come on top. */
	bool mayBeCovered = !isRelease && x11::isXWayland(pointer.loan.client);
	if ((isMove || !pointer.loan.client || mayBeCovered) && !pointer.refocus()) {
		return request_fail(request, "wrong_target",
		                    "the person holds a button in that app, or the X server does not answer");
	}
	if (auto *under = pointer.windowUnder(); under && step.type == INPUT_BUTTON) {
		seat.inputAt[under->pid] = monotonic_milliseconds();
	}
	if (isRelease) {
		pointer.button(step.button, false);
	} else if (step.type == INPUT_WHEEL && step.is_smooth) {
		pointer.glide({step.x, step.y});
	} else if (step.type == INPUT_WHEEL) {
		pointer.wheel({step.x, step.y});
	}
	return step.type != INPUT_BUTTON || isRelease || press(request, seat, step);
}

static bool deliver(request *request, Seat &seat, const input_step &step)
{
	if (step.type == INPUT_IDLE) {
		server->skippedTime += step.milliseconds;
		return true;
	}
	bool isKey = step.type == INPUT_KEY || step.type == INPUT_TEXT;
	bool isDelivered = (isKey ? deliverKeys : deliverPointer)(request, seat, step);
	seat.hasDeliveredPart = true;
	return isDelivered;
}

void handleInput(request *request)
{
	auto &seat = server->seatOf(request);
	seat.keyboard.followLayout();
	input_steps steps{};
	CBox area = screen().area;
	if (!input_parse(request, {int(area.w), int(area.h), seat.keyboard.keys.base, false}, &steps) ||
	    !input_check_epoch(request, server->epoch)) {
		return;
	}
	std::span list{steps.list, steps.count};
	if (!std::ranges::all_of(list, [&](auto &step) { return isAllowed(request, step); })) {
		return;
	}
	seat.usedAt = monotonic_milliseconds();
	seat.hasDeliveredPart = false;
	if (request->window) {
		focus(seat, *request->window);
	}
	if (std::ranges::all_of(list, [&](auto &step) { return deliver(request, seat, step); })) {
		request_reply(request, nullptr);
	}
}

void handleActivate(request *request)
{
	auto &seat = server->seatOf(request);
	seat.usedAt = monotonic_milliseconds();
	focus(seat, *request->window);
	bool wasLost = !seat.keyboard.loan.client;
	if (isReading(request, seat.active)) {
		/* If the X server is too busy to lend it, the next key asks again. */
		bool isPutOff = server->settings.allowsKeyboard->value() && !seat.keyboard.borrow(*seat.active);
		request_reply(request,
		              json_pack("{sb}", "regained", isPutOff || (wasLost && seat.keyboard.loan.client)));
	}
}

} // namespace hands
