#include "methods.hpp"

#include <regex>

#include "server.hpp"

namespace hands
{

static void handleHello(request *request)
{
	auto &seat = server->seatOf(request);
	server->settle();
	const char *why = server->whyTakenOver();
	request_reply(request,
	              json_pack("{si ss s[ssssss] so sI sb ss* sO}", "version", PROTOCOL_VERSION, "server",
	                        "hands-hyprland", "capabilities", "claim", "screen-input", "screen-capture",
	                        "x11", "clipboard", "drag", "screen", describeScreen(), "epoch", server->epoch,
	                        "person", why != nullptr, "why", why, "windows", seat.announced));
}

static void handleWindows(request *request)
{
	request_reply(request, json_pack("{sO}", "windows", server->seatOf(request).announced));
}

static void handleHitTest(request *request)
{
	Vector2D point;
	if (request_unpack(request, request->params, "{sF sF}", "x", &point.x, "y", &point.y)) {
		Hit hit =
		    hitTest(request->window ? std::vector{request->window} : server->seatOf(request).stack, point);
		request_reply(request, json_pack("{so so}", "window", id_to_json(hit.owner ? hit.owner->id : 0),
		                                 "surface", id_to_json(server->frames.idOf(hit.surface))));
	}
}

static bool claimFamily(request *request, Seat &seat)
{
	int pid;
	const char *workspace = "";
	if (!request_unpack(request, request->params, "{si s?s}", "pid", &pid, "workspace", &workspace)) {
		return false;
	}
	/* Hyprland's parser is only given what it is known to take. */
	static const std::regex NAME{R"(|[1-9]\d{0,5}|(name|special):[^\s,]+)"};
	if (strlen(workspace) > 100 || !std::regex_match(workspace, NAME)) {
		return request_fail(request, "bad_request", "a workspace is a number, name:NAME or special:NAME");
	}
	seat.families[pid] = workspace;
	for (auto &each : server->windows) {
		if (seat.familyOf(each.pid)) {
			seat.claim(each);
		}
	}
	return true;
}

static void handleClaim(request *request)
{
	auto &seat = server->seatOf(request);
	if (request->window) {
		seat.claim(*request->window);
	}
	if (request->window || claimFamily(request, seat)) {
		request_reply(request, nullptr);
	}
}

static void handleRelease(request *request)
{
	auto &seat = server->seatOf(request);
	int pid;
	if (!request_unpack(request, request->params, "{si}", "pid", &pid)) {
		return;
	}
	if (seat.active && seat.active->pid == pid) {
		seat.releaseAll();
		seat.dismissMenus();
	}
	seat.families.erase(pid);
	seat.inputAt.erase(pid);
	for (auto &each : server->windows) {
		if (each.pid == pid) {
			seat.release(each);
		}
	}
	request_reply(request, nullptr);
}

static void handleInterrupt(request *request)
{
	server->interrupt();
	request_reply(request, json_pack("{sI}", "epoch", server->epoch));
}

static void handleClose(request *request)
{
	if (!server->settings.allowsPointer->value()) {
		request_fail(request, "forbidden",
		             "Hyprland's setting plugin:hands:pointer forbids closing a window");
		return;
	}
	server->seatOf(request).inputAt[request->window->pid] = monotonic_milliseconds();
	request->window->view->sendClose();
	request_reply(request, nullptr);
}

static void handleX11(request *request)
{
	if (g_pXWayland && g_pXWayland->m_server && !g_pXWayland->m_server->m_displayName.empty()) {
		request_reply(request, json_pack("{ss}", "display", g_pXWayland->m_server->m_displayName.c_str()));
	} else {
		request_fail(request, "failed", "XWayland is switched off in Hyprland");
	}
}

static const method METHODS[] = {
    {"hello", handleHello, 0},
    {"windows", handleWindows, 0},
    {"hitTest", handleHitTest, 0},
    {"claim", handleClaim, 0},
    {"release", handleRelease, 0},
    {"input", handleInput, ACTS},
    {"activate", handleActivate, NEEDS_WINDOW | ACTS},
    {"interrupt", handleInterrupt, ACTS},
    {"close", handleClose, NEEDS_WINDOW | ACTS},
    {"capture", handleCapture, 0},
    {"ping", [](request *asked) { server->pings.handle(asked); }, NEEDS_WINDOW},
    {"x11", handleX11, 0},
    {"drag", [](request *asked) { request_reply(asked, server->seatOf(asked).drag.describe()); }, 0},
    {"clipboardTypes", [](request *asked) { server->seatOf(asked).clipboard.handleTypes(asked); }, 0},
    {"clipboardRead", [](request *asked) { server->seatOf(asked).clipboard.handleRead(asked); }, 0},
    {"clipboardWrite", [](request *asked) { server->seatOf(asked).clipboard.handleWrite(asked); }, ACTS},
    {"resize", nullptr, 0},
    {"maximize", nullptr, 0},
    {"fullscreen", nullptr, 0},
    {"minimize", nullptr, 0},
    {"restore", nullptr, 0},
    {"move", nullptr, 0},
    {"startDrag", nullptr, 0},
    {"menus", nullptr, 0},
    {"person", nullptr, 0},
    {"control", nullptr, 0},
    {"watch", nullptr, 0},
    {},
};

const service SERVICE{
    METHODS,
    [](struct server *) { server->settle(); },
    [](struct server *, json_int_t id) { return server->windowWith(id); },
    [](struct server *) { return server->whyTakenOver(); },
    [](connection *client) { server->forget(client); },
};

} // namespace hands
