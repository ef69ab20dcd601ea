#include "seat.hpp"

#include <fstream>

#include "server.hpp"

namespace hands
{

/* In milliseconds: for how long after its last use a seat keeps what the person has a share in. */
constexpr int64_t LEASE = 500;

/* Apps can make windows each other's parents, and a process id can be reused during a walk. */
constexpr int MAX_ANCESTORS = 64;

Seat::~Seat()
{
	releaseAll();
	dismissMenus();
	giveBack();
	clipboard.set(nullptr);
	json_decref(announced);
	json_decref(announcedOwn);
}

/* The fields are those of proc_pid_stat(5). */
static pid_t parentOfProcess(pid_t pid)
{
	std::string line;
	std::getline(std::ifstream(std::format("/proc/{}/stat", pid)), line, '\0');
	size_t nameEnd = line.rfind(')');
	return nameEnd == line.npos ? 0 : atoi(line.c_str() + nameEnd + std::string_view(") S ").size());
}

const std::string *Seat::familyOf(pid_t pid) const
{
	for (int step = 0; !families.empty() && pid > 1 && step < MAX_ANCESTORS;
	     step++, pid = parentOfProcess(pid)) {
		if (families.contains(pid)) {
			return &families.at(pid);
		}
	}
	return nullptr;
}

static bool descendsFrom(const window *subject, const window &ancestor)
{
	for (int step = 0; subject && subject != &ancestor && step < MAX_ANCESTORS; step++) {
		subject = parentOf(*subject);
	}
	return subject == &ancestor;
}

void Seat::claim(window &subject)
{
	for (auto &each : server->windows) {
		if (!has(&each) && descendsFrom(&each, subject)) {
			stack.push_back(&each);
		}
	}
	active = active ? active : stack.back();
}

void Seat::release(window &subject)
{
	std::erase(stack, &subject);
	if (active == &subject) {
		active = stack.empty() ? nullptr : stack.back();
	}
}

void Seat::activate(window &subject)
{
	claim(subject);
	std::ranges::stable_sort(
	    stack, {}, [&](auto *each) { return std::pair(descendsFrom(each, subject), each != &subject); });
	active = &subject;
}

void Seat::dismissMenus()
{
	for (auto &popup : std::exchange(grabs, {}) | std::views::reverse) {
		if (popup) {
			popup->done();
		}
	}
}

void Seat::releaseAll()
{
	keys_release_all(&keyboard.keys);
	pointer.releaseAll();
	pointer.wasCutOff = false;
}

void Seat::giveBack()
{
	keyboard.giveBack();
	pointer.giveBack();
	clipboard.withdraw();
}

void Seat::announce()
{
	json_t *list = json_array();
	for (auto &view : hyprland::views()) {
		if (auto *each = server->windowOf(view); each && !has(each)) {
			json_array_append_new(list, describe(*each, false, true));
		}
	}
	json_t *own = json_array();
	for (auto *each : stack) {
		json_array_append_new(own, describe(*each, each == active, false));
	}
	json_array_extend(list, own);
	if (!json_equal(list, announced) && connection->greeted) {
		connection_send(connection, json_pack("{ss sO}", "event", "windows", "windows", list));
	}
	if (!json_equal(own, announcedOwn)) {
		pointer.followLayout();
	}
	json_decref(std::exchange(announced, list));
	json_decref(std::exchange(announcedOwn, own));
}

void Seat::settle()
{
	std::erase_if(grabs, [](auto &popup) { return popup.expired(); });
	announce();
	bool isIdle = monotonic_milliseconds() - usedAt > LEASE;
	if (isIdle && pointer.loan.isContested() && !pointer.isPressed()) {
		pointer.giveBack();
	}
	wl_client *app = active ? surfaceOf(*active)->client() : nullptr;
	auto persons = g_pSeatManager->m_state.keyboardFocus;
	bool isShared = persons && persons->client() == app;
	if (!active || server->whyTakenOver() || !server->settings.allowsKeyboard->value() ||
	    (isShared && isIdle)) {
		keyboard.giveBack();
		clipboard.withdraw();
	} else if (keyboard.loan.isWith(app) ||
	           (!isShared && std::ranges::none_of(server->seats, [&](auto &seat) {
		           return seat.keyboard.loan.isWith(app);
	           }))) {
		keyboard.borrow(*active);
	}
}

} // namespace hands
