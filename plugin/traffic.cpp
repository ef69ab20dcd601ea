#include "traffic.hpp"

#include "server.hpp"

namespace hands
{

using Message = wl_protocol_logger_message;

static bool is(const Message &message, std::string_view interface)
{
	return interface == wl_resource_get_class(message.resource);
}

/* Typing alone copies nothing, and opens nothing. */
static bool isCommand(const Message &event)
{
	if (is(event, "wl_pointer")) {
		return event.message_opcode == WL_POINTER_BUTTON;
	}
	auto keyboard = g_pSeatManager->m_keyboard;
	if (event.message_opcode != WL_KEYBOARD_KEY || event.arguments[3].u != WL_KEYBOARD_KEY_STATE_PRESSED ||
	    !keyboard) {
		return false;
	}
	xkb_keysym_t symbol =
	    xkb_state_key_get_one_sym(keyboard->m_xkbState, event.arguments[2].u + EVDEV_OFFSET);
	bool isTyping = xkb_keysym_to_utf32(symbol) >= ' ' || symbol == XKB_KEY_BackSpace ||
	                symbol == XKB_KEY_Shift_L || symbol == XKB_KEY_Shift_R;
	return !isTyping || (uint32_t(g_pInputManager->getModsFromAllKBs()) & ~1u) != 0;
}

static void noticeEvent(const Message &event, wl_client *client)
{
	bool isKeyboard = is(event, "wl_keyboard"),
	     isPointer = is(event, "wl_pointer") && event.message_opcode != WL_POINTER_FRAME;
	bool isSelection = is(event, "wl_data_device") && event.message_opcode == WL_DATA_DEVICE_SELECTION;
	bool commands = (isKeyboard || isPointer) && isCommand(event);
	if (auto focused = commands ? Desktop::focusState()->window() : nullptr) {
		server->personsCommand = {hyprland::pidOf(focused), monotonic_milliseconds()};
	}
	for (auto &seat : server->seats) {
		if (isKeyboard && seat.keyboard.loan.isWith(client)) {
			seat.keyboard.noticeEvent(event);
		} else if (isPointer && seat.pointer.loan.isWith(client)) {
			seat.pointer.cutOff(&event);
		}
		/* For the modifiers. */
		if (isPointer && event.message_opcode >= WL_POINTER_BUTTON && seat.keyboard.loan.isWith(client)) {
			seat.keyboard.giveBack();
		}
		/* Not at each key, since the app may not have got to the seat's paste yet. */
		if (commands && seat.clipboard.isOfferedTo(client)) {
			seat.clipboard.withdraw();
		} else if (isSelection && seat.clipboard.isOfferedTo(client)) {
			seat.clipboard.noticeOtherOffer();
		}
	}
	if (isKeyboard && event.message_opcode == WL_KEYBOARD_LEAVE) {
		server->settleSoon();
	}
}

static wl_resource *objectAt(const Message &request, int index)
{
	return reinterpret_cast<wl_resource *>(request.arguments[index].o);
}

static bool takeGrab(wl_resource *resource, pid_t pid)
{
	auto popup = CXDGPopupResource::fromResource(resource);
	auto root = popup ? popup->m_parent.lock() : nullptr;
	for (int step = 0; root && root->m_popup && step < 64; step++) {
		root = root->m_popup->m_parent.lock();
	}
	auto *origin = root && root->m_toplevel ? server->windowOf(root->m_toplevel->m_window.lock()) : nullptr;
	auto *seat = origin ? server->seatBehind(pid, origin) : nullptr;
	if (seat) {
		seat->grabs.emplace_back(popup);
	}
	return seat;
}

static bool takeDrag(wl_client *client, wl_resource *source)
{
	for (auto &seat : server->seats) {
		if (source && seat.pointer.isPressed() && seat.pointer.loan.isWith(client)) {
			seat.drag.begin(CWLDataSourceResource::fromResource(source));
			seat.pointer.refocus();
			return true;
		}
	}
	/* The seat has let go already. Hyprland would drag it along with the person's cursor. */
	if (source && server->seatBehind(pidOf(client)) && !g_pInputManager->hasHeldButtons()) {
		CWLDataSourceResource::fromResource(source)->cancelled();
		return true;
	}
	return false;
}

static Seat *seatThatCopies(pid_t pid)
{
	auto focused = Desktop::focusState()->window();
	auto *seat = server->seatBehind(pid);
	for (auto &each : server->seats) {
		if (!seat && each.active && each.active->pid == pid &&
		    !(focused && hyprland::pidOf(focused) == pid)) {
			seat = &each;
		}
	}
	return seat;
}

static bool takeOfferRequest(const Message &request)
{
	auto &offers = PROTO::data->m_offers;
	auto offer =
	    std::ranges::find(offers, request.resource, [](auto &each) { return each->m_resource->resource(); });
	return offer != offers.end() && std::ranges::any_of(server->seats, [&](Seat &seat) {
		       seat.clipboard.revive(**offer);
		       return seat.drag.noticeRequest(**offer, request);
	       });
}

/* True if Hyprland must not see it. */
static bool takeRequest(const Message &request, wl_client *client)
{
	std::string_view name = request.message->name;
	if (name == "pong" && is(request, "xdg_wm_base")) {
		server->pings.noticePong(client, request.arguments[0].u);
	} else if (name == "grab" && is(request, "xdg_popup")) {
		return takeGrab(request.resource, pidOf(client));
	} else if (name == "start_drag" && is(request, "wl_data_device")) {
		return takeDrag(client, objectAt(request, 0));
	} else if (name == "set_selection" && is(request, "wl_data_device")) {
		auto *seat = seatThatCopies(pidOf(client));
		if (seat) {
			seat->clipboard.set(
			    objectAt(request, 0) ? CWLDataSourceResource::fromResource(objectAt(request, 0)) : nullptr);
		}
		return seat;
	} else if (name == "set_selection" && is(request, "zwp_primary_selection_device_v1")) {
		return seatThatCopies(pidOf(client));
	} else if (is(request, "wl_data_offer")) {
		return takeOfferRequest(request);
	}
	return false;
}

Traffic::Traffic()
{
	auto watch = [](void *data, wl_protocol_logger_type type, const Message *message) {
		wl_client *client = wl_resource_get_client(message->resource);
		if (type == WL_PROTOCOL_LOGGER_EVENT) {
			if (Injection::depth == 0) {
				noticeEvent(*message, client);
				server->x11Backlog.hold(*message);
			}
			return;
		}
		auto *traffic = static_cast<Traffic *>(data);
		traffic->unhide();
		bool isTaken = wl_resource_get_user_data(message->resource) && takeRequest(*message, client);
		if (isTaken) {
			traffic->hide(message->resource);
		}
		if (isTaken || server->claimedApps.contains(client)) {
			server->settleSoon();
		}
	};
	logger = wl_display_add_protocol_logger(g_pCompositor->m_wlDisplay, watch, this);
}

Traffic::~Traffic()
{
	unhide();
	wl_protocol_logger_destroy(logger);
}

/* Hyprland's generated handlers skip a request whose object has no data. */
void Traffic::hide(wl_resource *resource)
{
	hidden.resource = resource;
	hidden.wrapper = wl_resource_get_user_data(resource);
	hidden.destroy.notify = [](wl_listener *listener, void *) {
		wl_list_remove(&listener->link);
		reinterpret_cast<Hidden *>(listener)->resource = nullptr;
	};
	wl_resource_add_destroy_listener(resource, &hidden.destroy);
	wl_resource_set_user_data(resource, nullptr);
}

void Traffic::unhide()
{
	if (auto *resource = std::exchange(hidden.resource, nullptr)) {
		wl_list_remove(&hidden.destroy.link);
		wl_resource_set_user_data(resource, hidden.wrapper);
	}
}

} // namespace hands
