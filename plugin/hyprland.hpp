// Hyprland's headers, and all that differs between its releases.
#pragma once

#include <cstring>

#include <hyprland/src/Compositor.hpp>
#include <hyprland/src/config/values/types/BoolValue.hpp>
#include <hyprland/src/desktop/rule/windowRule/WindowRuleApplicator.hpp>
#include <hyprland/src/desktop/state/FocusState.hpp>
#include <hyprland/src/devices/IKeyboard.hpp>
#include <hyprland/src/event/EventBus.hpp>
#include <hyprland/src/layout/LayoutManager.hpp>
#include <hyprland/src/managers/SeatManager.hpp>
#include <hyprland/src/managers/SessionLockManager.hpp>
#include <hyprland/src/managers/input/InputManager.hpp>
#include <hyprland/src/plugins/PluginAPI.hpp>
#include <hyprland/src/protocols/Fifo.hpp>
#include <hyprland/src/protocols/XDGShell.hpp>
#include <hyprland/src/protocols/core/Compositor.hpp>
#include <hyprland/src/protocols/core/DataDevice.hpp>
#include <hyprland/src/protocols/core/Seat.hpp>
#include <hyprland/src/render/OpenGL.hpp>
#include <hyprland/src/render/Renderer.hpp>
#include <hyprland/src/render/pass/RectPassElement.hpp>
#include <hyprland/src/xwayland/XWayland.hpp>

#if HYPRLAND_MINOR < 55
#error "hands needs Hyprland 0.55 or later"
#endif
#if HYPRLAND_MINOR >= 56
#include <hyprland/src/desktop/state/WindowState.hpp>
#include <hyprland/src/state/MonitorState.hpp>
#include <hyprland/src/state/WorkspaceState.hpp>
#endif
#if HYPRLAND_MINOR >= 57
#include <hyprland/src/desktop/view/window/WaylandBackend.hpp>
#include <hyprland/src/desktop/view/window/WindowMetadata.hpp>
#include <hyprland/src/desktop/view/window/WindowSwallowController.hpp>
#include <hyprland/src/desktop/view/window/X11Backend.hpp>
#include <hyprland/src/layout/target/WindowTarget.hpp>
#include <hyprland/src/state/workspace/Resolver.hpp>
#endif

namespace hands::hyprland
{

#if HYPRLAND_MINOR >= 56
inline const auto &views() { return Desktop::windowState()->windows(); }
inline const auto &monitors() { return State::monitorState()->monitors(); }
/* Where it is going, if it moves. */
inline Vector2D positionOf(PHLWINDOW view)
{
	return view->position(Desktop::View::IGeometric::GEOMETRIC_GOAL);
}
inline Vector2D sizeOf(PHLWINDOW view) { return view->size(Desktop::View::IGeometric::GEOMETRIC_GOAL); }
inline CRegion inputRegionOf(SSurfaceState &state) { return state.effectiveInputRegion(); }

/* Before its app is told a size. */
inline CHyprSignalListener onViewMade(void (*listener)(PHLWINDOW))
{
	return Event::bus()->m_events.window.create.listen(listener);
}
#else
inline const auto &views() { return g_pCompositor->m_windows; }
inline const auto &monitors() { return g_pCompositor->m_monitors; }
inline Vector2D positionOf(PHLWINDOW view) { return view->m_realPosition->goal(); }
inline Vector2D sizeOf(PHLWINDOW view) { return view->m_realSize->goal(); }
inline CRegion inputRegionOf(SSurfaceState &state) { return state.input; }

/* There is no such event, so a new window has the size that a tiled one would get. */
inline CHyprSignalListener onViewMade(void (*)(PHLWINDOW)) { return {}; }
#endif

#if HYPRLAND_MINOR >= 57
inline SP<CXDGSurfaceResource> xdgOf(PHLWINDOW view)
{
	return view->backend().isX11()
	           ? nullptr
	           : static_cast<Desktop::View::CWaylandBackend &>(view->backend()).m_resource.lock();
}

inline SP<CXWaylandSurface> x11Of(PHLWINDOW view)
{
	return view->backend().isX11()
	           ? static_cast<Desktop::View::CX11Backend &>(view->backend()).m_xwaylandSurface.lock()
	           : nullptr;
}

inline pid_t pidOf(PHLWINDOW view) { return view->backend().pid(); }
inline PHLWINDOW parentOf(PHLWINDOW view) { return view->backend().parent(); }
inline std::string titleOf(PHLWINDOW view) { return view->metadata().title(); }
inline std::string appIdOf(PHLWINDOW view) { return view->metadata().appID(); }
inline uint64_t birthOf(PHLWINDOW view) { return view->metadata().stableID(); }
inline bool isVisible(PHLWORKSPACE workspace) { return workspace->visible(); }

/* Gives whether its app's wishes for the focus were ignored before. */
inline bool ignoreActivation(PHLWINDOW view, bool ignores)
{
	return std::exchange(view->m_requestSuppression.activateFocusOnly, ignores);
}

/* It will float, take no focus, and swallow no terminal. */
inline void openQuietly(PHLWINDOW view)
{
	view->windowTarget()->setFloatingInitial(true);
	view->m_state = view->m_state | Desktop::View::WINDOW_STATE_NO_INITIAL_FOCUS;
	if (auto relation = view->swallowing().m_outgoingRelation) {
		view->swallowing().clear(relation);
	}
}

/* Made if there is none. Null if the name is no workspace's. */
inline PHLWORKSPACE workspaceNamed(const std::string &name, PHLWINDOW view)
{
	auto wanted = State::Workspace::resolver()->getWorkspaceTargetFromString(name);
	auto found = wanted.valid() ? State::workspaceState()->find(wanted) : nullptr;
	return found || !wanted.valid() ? found
	                                : State::workspaceState()->create(wanted, view->m_monitor.lock(), false);
}

inline Render::SRenderData &renderData() { return g_pHyprRenderer->context().m_data; }
inline Render::CRenderPass &renderPass() { return g_pHyprRenderer->context().m_pass; }
inline void addToPass(UP<IPassElement> element)
{
	g_pHyprRenderer->addPassElement(g_pHyprRenderer->context(), std::move(element));
}

inline CHyprSignalListener onRenderStage(std::function<void(eRenderStage)> listener)
{
	return Event::bus()->m_events.render.stage.listen(
	    [listener](const Event::SRenderStageEvent &event) { listener(event.stage); });
}

/* The first argument of the renderer's methods. */
#define RENDER_CONTEXT(...) g_pHyprRenderer->context() __VA_OPT__(, ) __VA_ARGS__
#else
inline SP<CXDGSurfaceResource> xdgOf(PHLWINDOW view) { return view->m_xdgSurface.lock(); }
inline SP<CXWaylandSurface> x11Of(PHLWINDOW view) { return view->m_xwaylandSurface.lock(); }
inline pid_t pidOf(PHLWINDOW view) { return view->getPID(); }
inline PHLWINDOW parentOf(PHLWINDOW view) { return view->parent(); }
inline std::string titleOf(PHLWINDOW view) { return view->m_title; }
inline std::string appIdOf(PHLWINDOW view) { return view->m_class; }
inline uint64_t birthOf(PHLWINDOW view) { return view->m_stableID; }
inline bool isVisible(PHLWORKSPACE workspace) { return workspace->isVisible(); }

inline bool ignoreActivation(PHLWINDOW view, bool ignores)
{
	uint64_t flag = Desktop::View::SUPPRESS_ACTIVATE_FOCUSONLY, &flags = view->m_suppressedEvents;
	return std::exchange(flags, ignores ? flags | flag : flags & ~flag) & flag;
}

inline void openQuietly(PHLWINDOW view)
{
	view->m_isFloating = true;
	view->m_noInitialFocus = true;
#if HYPRLAND_MINOR == 56
	if (auto terminal = std::exchange(view->m_swallowee, {})) {
		terminal->m_currentlySwallowed = terminal->m_hasSwallower = false;
	}
#else
	if (auto terminal = std::exchange(view->m_swallowed, {})) {
		terminal->m_currentlySwallowed = false;
	}
#endif
}

inline PHLWORKSPACE workspaceNamed(const std::string &name, PHLWINDOW view)
{
	auto wanted = getWorkspaceIDNameFromString(name);
	if (wanted.id == WORKSPACE_INVALID) {
		return nullptr;
	}
#if HYPRLAND_MINOR == 56
	auto found = State::workspaceState()->query().id(wanted.id).run();
	return found ? found : State::workspaceState()->create(wanted.id, view->monitorID(), wanted.name, false);
#else
	auto found = g_pCompositor->getWorkspaceByID(wanted.id);
	return found ? found
	             : g_pCompositor->createNewWorkspace(wanted.id, view->monitorID(), wanted.name, false);
#endif
}

inline Render::SRenderData &renderData() { return g_pHyprRenderer->m_renderData; }
inline Render::CRenderPass &renderPass() { return g_pHyprRenderer->m_renderPass; }
#if HYPRLAND_MINOR == 56
inline void addToPass(UP<IPassElement> element) { g_pHyprRenderer->addPassElement(std::move(element)); }
#else
inline void addToPass(UP<IPassElement> element) { renderPass().add(std::move(element)); }
#endif

inline CHyprSignalListener onRenderStage(std::function<void(eRenderStage)> listener)
{
	return Event::bus()->m_events.render.stage.listen(listener);
}

#define RENDER_CONTEXT(...) __VA_ARGS__
#endif

inline void useGpu() { Render::GL::g_pHyprOpenGL->makeEGLCurrent(); }

/* What the monitor shows, without the cursor, turned as the monitor is. */
inline SP<Render::IFramebuffer> render(PHLMONITOR monitor)
{
	CRegion all{CBox{{}, monitor->m_transformedSize}};
	auto buffer = g_pHyprRenderer->createFB("hands");
	buffer->alloc(monitor->m_pixelSize.x, monitor->m_pixelSize.y, DRM_FORMAT_ABGR8888);
	buffer->setImageDescription(monitor->workBufferImageDescription());
	if (!g_pHyprRenderer->beginFullFakeRender(monitor, all, buffer)) {
		return nullptr;
	}
	g_pHyprRenderer->draw(RENDER_CONTEXT(CClearPassElement::SClearData{CHyprColor(0, 0, 0, 1)}));
	g_pHyprRenderer->startRenderPass(RENDER_CONTEXT());
	g_pHyprRenderer->renderWorkspace(RENDER_CONTEXT(monitor, monitor->m_activeWorkspace, Time::steadyNow(),
	                                                CBox({}, monitor->m_pixelSize)));
	g_pHyprRenderer->endRender();
	return buffer;
}

} // namespace hands::hyprland
