#include "drag.hpp"

#include "server.hpp"
#include "x11.hpp"

namespace hands
{

void Drag::begin(SP<CWLDataSourceResource> dragged)
{
	cancel();
	begun++;
	source = dragged;
	dragged->m_dnd = dragged->m_used = true;
	isDropped = false;
}

/* Hyprland makes the offer, as if the drag were its own for a moment, since offers outlive the plugin. */
void Drag::enter(Surface surface)
{
	auto &state = PROTO::data->m_dnd;
	auto persons =
	    std::tuple(std::exchange(state.currentSource, source), std::exchange(state.focusedDevice, {}),
	               std::exchange(g_pSeatManager->m_state.dndPointerFocus, surface));
	size_t offers = PROTO::data->m_offers.size();
	PROTO::data->updateDrag();
	device = state.focusedDevice;
	if (PROTO::data->m_offers.size() > offers) {
		offer = PROTO::data->m_offers.back();
	}
	std::tie(state.currentSource, state.focusedDevice, g_pSeatManager->m_state.dndPointerFocus) = persons;
	action = WL_DATA_DEVICE_MANAGER_DND_ACTION_COPY;
}

void Drag::leave()
{
	if (offer && !isDropped) {
		offer->m_source.reset();
		offer.reset();
	}
	if (device) {
		device->sendLeave();
	}
	device.reset();
	over.reset();
	isAccepted = false;
}

void Drag::moveTo(const Hit &hit)
{
	if (hit.surface != over.lock()) {
		leave();
		over = hit.surface;
		if (hit.surface && !x11::isXWayland(hit.surface->client())) {
			enter(hit.surface);
		}
	}
	if (device) {
		device->sendMotion(server->time(), hit.local);
	}
}

void Drag::drop()
{
	if (!isWelcome() || !device) {
		return cancel();
	}
	isDropped = true;
	device->sendDrop();
	source->sendDndDropPerformed();
	leave();
}

void Drag::cancel()
{
	leave();
	if (isActive()) {
		source->cancelled();
		source.reset();
	}
}

void Drag::chooseAction(uint32_t allowed, uint32_t preferred)
{
	uint32_t both = allowed & source->actions();
	action = both & preferred ? preferred : both & -both;
	auto chosen = static_cast<wl_data_device_manager_dnd_action>(action);
	if (!isDropped) {
		offer->m_resource->sendAction(chosen);
	}
	source->sendDndAction(chosen);
}

bool Drag::noticeRequest(CWLDataOfferResource &about, const wl_protocol_logger_message &request)
{
	if (&about != offer.get() || !source) {
		return false;
	}
	/* Hyprland voids all offers whenever the person's pointer moves to another surface. */
	about.m_dead = false;
	std::string_view name = request.message->name;
	if (name == "accept") {
		/* Qt refuses a drop by accepting the type "". */
		isAccepted = request.arguments[1].s && *request.arguments[1].s;
	} else if (name == "set_actions") {
		chooseAction(request.arguments[0].u, request.arguments[1].u);
	} else if (name == "finish") {
		source->sendDndFinished();
		about.m_source.reset();
		source.reset();
		return true;
	} else if (name == "destroy" && !isDropped) {
		about.m_source.reset();
	}
	return false;
}

json_t *Drag::describe() const
{
	return json_pack("{sI sb sb}", "begun", begun, "active", isActive(), "accepted", isWelcome());
}

} // namespace hands
