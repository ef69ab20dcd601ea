#include <fcntl.h>

#include "methods.hpp"
#include "server.hpp"

namespace hands
{

/* About two 8K monitors. */
constexpr double MAX_PIXELS = 64 << 20;

struct Canvas {
	CBox area; // of the screen
	double scale;
	std::vector<Layer> layers = {};

	/* Each edge is rounded by itself, so that what touches on the screen touches in the frame. */
	CBox toPixels(CBox box) const
	{
		Vector2D corner = (box.pos() * scale).round();
		return {corner - (area.pos() * scale).round(), (box.extent() * scale).round() - corner};
	}
};

std::string frameFileOf(connection *client)
{
	return std::format("{}/frame-{}", server->folder, client->socket);
}

static bool isPrivate(PHLWINDOW view) { return view->m_ruleApplicator->noScreenShare().valueOrDefault(); }

static void addSurface(Canvas &canvas, const PlacedSurface &placed)
{
	auto &state = placed.surface->m_current;
	Vector2D pixels =
	    state.transform % 2 ? Vector2D(state.bufferSize.y, state.bufferSize.x) : state.bufferSize;
	CBox from = state.viewport.hasSource ? state.viewport.source.copy().scale(state.scale) : CBox{{}, pixels};
	CBox to = canvas.toPixels(placed.bounds);
	/* A buffer that is off by the rounding of a fractional scale is not resampled, which would blur it. */
	bool fits = std::abs(from.w - to.w) <= 1 && std::abs(from.h - to.h) <= 1;
	if (state.texture) {
		canvas.layers.push_back({state.texture,
		                         to,
		                         {from.pos() / pixels, (fits ? to : from).size() / pixels},
		                         state.transform,
		                         !fits});
	}
}

static void addWindow(Canvas &canvas, const window &subject)
{
	for (auto &placed : surfacesOf(subject)) {
		if (isPrivate(subject.view.lock())) {
			canvas.layers.push_back({nullptr, canvas.toPixels(placed.bounds)});
		} else {
			addSurface(canvas, placed);
		}
	}
}

static CBox areaWithPopups(const window &subject)
{
	CRegion area;
	for (auto &placed : surfacesOf(subject)) {
		if (std::string_view(placed.kind) != "subsurface") {
			area.add(placed.geometry);
		}
	}
	return area.getExtents();
}

/* Windows and panels that a rule keeps out of screen sharing are blacked out, as Hyprland does it. */
static void addMonitor(Canvas &canvas, PHLMONITOR monitor, SP<Render::ITexture> texture)
{
	CBox to = canvas.toPixels(canvas.area);
	canvas.layers.push_back(
	    {texture, to, {0, 0, 1, 1}, monitor->m_transform, to.size() != monitor->m_transformedSize});
	for (auto &each : server->windows) {
		if (isPrivate(each.view.lock()) && g_pHyprRenderer->shouldRenderWindow(each.view.lock(), monitor)) {
			addWindow(canvas, each);
			/* While it moves, it is not yet where it is going. */
			CBox drawn = each.view->getWindowMainSurfaceBox().translate(
			    each.view->m_workspace->m_renderOffset->value() - screen().area.pos());
			canvas.layers.push_back({nullptr, canvas.toPixels(drawn.expand(1))});
		}
	}
	for (auto &panel : monitor->m_layerSurfaceLayers | std::views::join) {
		if (panel && panel->m_ruleApplicator->noScreenShare().valueOrDefault()) {
			canvas.layers.push_back({nullptr, canvas.toPixels(panel->logicalBox().value_or(CBox{}).translate(
			                                      -screen().area.pos()))});
		}
	}
}

static PHLMONITOR findMonitor(request *request, std::string_view name)
{
	std::string names;
	for (auto &monitor : hyprland::monitors()) {
		if (name.empty() ? monitor == Desktop::focusState()->monitor() : monitor->m_name == name) {
			return monitor;
		}
		names += " " + monitor->m_name;
	}
	request_fail(request, "bad_request", "there is no such monitor; there are:%s", names.c_str());
	return nullptr;
}

/* In a file, since /proc hides the descriptors of a Hyprland that has been given a capability. */
static void replyWith(request *request, const Canvas &canvas)
{
	CBox size = canvas.toPixels(canvas.area);
	int width = size.w, height = size.h;
	auto pixels = size.empty() || size.w * size.h > MAX_PIXELS
	                  ? std::vector<uint32_t>{}
	                  : server->painter.paint(width, height, canvas.layers);
	std::string path = frameFileOf(request->connection);
	Hyprutils::OS::CFileDescriptor file{
	    open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0600)};
	ssize_t bytes = pixels.size() * sizeof(uint32_t);
	if (pixels.empty() || pwrite(file.get(), pixels.data(), bytes, 0) != bytes) {
		request_fail(request, "failed", "cannot make a frame of %dx%d pixels", width, height);
		return;
	}
	request_reply(request, json_pack("{ss ss si si si so}", "path", path.c_str(), "format", "xrgb8888",
	                                 "width", width, "height", height, "stride",
	                                 width * int(sizeof(uint32_t)), "bounds", boxToJson(canvas.area)));
}

static void captureMonitor(request *request, Canvas &canvas, PHLMONITOR monitor)
{
	hyprland::useGpu();
	auto buffer = hyprland::render(monitor);
	if (!buffer) {
		request_fail(request, "failed", "Hyprland cannot draw that monitor");
		return;
	}
	canvas.area = monitor->logicalBox().translate(-screen().area.pos());
	addMonitor(canvas, monitor, buffer->getTexture());
	replyWith(request, canvas);
}

void handleCapture(request *request)
{
	Canvas canvas{{{}, screen().area.size()}, screen().scale};
	const char *monitorName = nullptr;
	if (!request_unpack(request, request->params, "{s?F s?s}", "scale", &canvas.scale, "monitor",
	                    &monitorName)) {
		return;
	}
	if (canvas.scale < 1 || canvas.scale > screen().scale) {
		request_fail(request, "bad_request", "the scale must be from 1 to the screen's %g", screen().scale);
	} else if (g_pSessionLockManager->isSessionLocked()) {
		request_fail(request, "taken_over", "the screen is locked");
	} else if (!server->settings.allowsCapture->value()) {
		request_fail(request, "forbidden", "Hyprland's setting plugin:hands:capture forbids screenshots");
	} else if (request->window && isPrivate(request->window->view.lock())) {
		request_fail(request, "forbidden",
		             "Hyprland's rule no_screen_share forbids screenshots of that window");
	} else if (monitorName) {
		if (auto monitor = findMonitor(request, monitorName)) {
			captureMonitor(request, canvas, monitor);
		}
	} else {
		canvas.area = request->window ? areaWithPopups(*request->window) : canvas.area;
		for (auto *each : request->window ? std::vector{request->window} : server->seatOf(request).stack) {
			addWindow(canvas, *each);
		}
		replyWith(request, canvas);
	}
}

} // namespace hands
