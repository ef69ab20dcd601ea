#include "frames.hpp"

#include "server.hpp"

namespace hands
{

constexpr int FRAME_TIME = 16;
constexpr size_t MAX_DAMAGE_BOXES = 32;

Frames::Record &Frames::recordOf(Surface surface)
{
	auto &record = records[surface.get()];
	if (record.surface.lock() != surface) {
		record = {surface, ++server->lastId, {}, {}};
	}
	return record;
}

json_int_t Frames::idOf(Surface surface) { return surface ? recordOf(surface).id : 0; }

void Frames::noteCommit(Record &record)
{
	auto &state = record.surface->m_current;
	CRegion damage = state.accumulateBufferDamage();
	if (state.transform != WL_OUTPUT_TRANSFORM_NORMAL || state.viewport.hasSource) {
		record.damage.add(damage.empty() ? CBox{} : CBox{{}, state.size});
	} else if (state.texture) {
		record.damage.add(damage.intersect(CBox{{}, state.bufferSize}).scale(state.size / state.bufferSize));
	}
	timer.setUnlessSet(FRAME_TIME);
	server->settleSoon();
}

void Frames::sendDone()
{
	for (auto &[_, record] : records) {
		if (auto surface = record.commit ? record.surface.lock() : nullptr) {
			surface->frame(Time::steadyNow());
			if (surface->m_fifo) {
				surface->m_fifo->presented();
			}
		}
	}
}

void Frames::announceDamage(const window &owner, const PlacedSurface &placed, const CRegion &damage)
{
	auto boxes = damage.getRects();
	if (boxes.size() > MAX_DAMAGE_BOXES) {
		boxes = CRegion(damage.copy().getExtents()).getRects();
	}
	json_t *list = json_array();
	for (auto [left, top, right, bottom] : boxes) {
		json_array_append_new(list, boxToJson({placed.bounds.pos() + Vector2D(left, top),
		                                       Vector2D(right - left, bottom - top)}));
	}
	json_t *event = json_pack("{ss sI sI so}", "event", "damage", "window", owner.id, "surface",
	                          idOf(placed.surface), "boxes", list);
	for (auto &seat : server->seats) {
		if (seat.has(&owner)) {
			connection_send(seat.connection, json_incref(event));
		}
	}
	json_decref(event);
}

void Frames::settle()
{
	std::erase_if(records, [](auto &entry) { return entry.second.surface.expired(); });
	std::set<Record *> claimed;
	for (auto &each : server->windows) {
		for (auto &placed : server->isClaimed(each) ? surfacesOf(each) : std::vector<PlacedSurface>{}) {
			auto &record = recordOf(placed.surface);
			claimed.insert(&record);
			if (!record.commit) {
				record.commit =
				    placed.surface->m_events.commit.listen([this, &record] { noteCommit(record); });
				timer.setUnlessSet(FRAME_TIME);
			}
			if (!record.damage.empty()) {
				announceDamage(each, placed, record.damage);
				record.damage.clear();
			}
		}
	}
	for (auto &[_, record] : records) {
		if (!claimed.contains(&record)) {
			record.commit.reset();
		}
	}
}

} // namespace hands
