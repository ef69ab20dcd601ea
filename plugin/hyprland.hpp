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

#if __has_include(<hyprland/src/desktop/view/window/Window.hpp>)
#define HYPRLAND_MINOR 57
#elif __has_include(<hyprland/src/desktop/state/ViewState.hpp>)
#define HYPRLAND_MINOR 56
#else
#define HYPRLAND_MINOR 55
#endif

#if HYPRLAND_MINOR >= 56
#include <hyprland/src/desktop/state/WindowState.hpp>
#include <hyprland/src/state/MonitorState.hpp>
#include <hyprland/src/state/WorkspaceState.hpp>
#endif

namespace hands::hyprland
{

#if HYPRLAND_MINOR >= 56
inline const auto &views()
{
	return Desktop::windowState()->windows();
}
inline const auto &monitors()
{
	return State::monitorState()->monitors();
}
/* Where it is going, if it moves. */
inline Vector2D positionOf(PHLWINDOW view)
{
	return view->position(Desktop::View::IGeometric::GEOMETRIC_GOAL);
}
inline Vector2D sizeOf(PHLWINDOW view)
{
	return view->size(Desktop::View::IGeometric::GEOMETRIC_GOAL);
}
#else
inline const auto &views()
{
	return g_pCompositor->m_windows;
}
inline const auto &monitors()
{
	return g_pCompositor->m_monitors;
}
inline Vector2D positionOf(PHLWINDOW view)
{
	return view->m_realPosition->goal();
}
inline Vector2D sizeOf(PHLWINDOW view)
{
	return view->m_realSize->goal();
}
#endif

inline SP<CXDGSurfaceResource> xdgOf(PHLWINDOW view)
{
	return view->m_xdgSurface.lock();
}
inline SP<CXWaylandSurface> x11Of(PHLWINDOW view)
{
	return view->m_xwaylandSurface.lock();
}
inline pid_t pidOf(PHLWINDOW view)
{
	return view->getPID();
}
inline PHLWINDOW parentOf(PHLWINDOW view)
{
	return view->parent();
}
inline std::string titleOf(PHLWINDOW view)
{
	return view->m_title;
}
inline std::string appIdOf(PHLWINDOW view)
{
	return view->m_class;
}
inline uint64_t birthOf(PHLWINDOW view)
{
	return view->m_stableID;
}

inline bool isVisible(PHLWORKSPACE workspace)
{
	return workspace->isVisible();
}
inline uint32_t personsModifiers()
{
	return g_pInputManager->getModsFromAllKBs();
}

/* Before its app is told a size. */
inline CHyprSignalListener onViewMade(void (*listener)(PHLWINDOW))
{
	return Event::bus()->m_events.window.create.listen([listener](PHLWINDOW view) { listener(view); });
}

inline bool takesInputAt(SSurfaceState &state, Vector2D point)
{
#if HYPRLAND_MINOR >= 56
	return state.effectiveInputRegion().containsPoint(point);
#else
	return state.input.containsPoint(point);
#endif
}

/* Whether its app's wishes for the focus were ignored before. */
inline bool ignoreActivation(PHLWINDOW view, bool ignores)
{
	constexpr uint64_t FLAG = Desktop::View::SUPPRESS_ACTIVATE_FOCUSONLY;
	return std::exchange(view->m_suppressedEvents,
	                     ignores ? view->m_suppressedEvents | FLAG : view->m_suppressedEvents & ~FLAG) &
	       FLAG;
}

/* It will float, take no focus, and swallow no terminal. */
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

/* Made if there is none. Null if the name is no workspace's. */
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

inline void addDispatcher(HANDLE plugin, const std::string &name, void (*run)())
{
	HyprlandAPI::addDispatcherV2(plugin, name, [run](std::string) { return run(), SDispatchResult{}; });
}

inline void useGpu()
{
	Render::GL::g_pHyprOpenGL->makeEGLCurrent();
}

/* What the monitor shows, without the cursor, as its transform has it. */
inline SP<Render::IFramebuffer> render(PHLMONITOR monitor)
{
	CRegion all{CBox{{}, monitor->m_transformedSize}};
	auto buffer = g_pHyprRenderer->createFB("hands");
	buffer->alloc(monitor->m_pixelSize.x, monitor->m_pixelSize.y, DRM_FORMAT_ABGR8888);
	buffer->setImageDescription(monitor->workBufferImageDescription());
	if (!g_pHyprRenderer->beginFullFakeRender(monitor, all, buffer)) {
		return nullptr;
	}
	g_pHyprRenderer->draw(CClearPassElement::SClearData{CHyprColor(0, 0, 0, 1)});
	g_pHyprRenderer->startRenderPass();
	g_pHyprRenderer->renderWorkspace(monitor, monitor->m_activeWorkspace, Time::steadyNow(),
	                                 {{}, monitor->m_pixelSize});
	g_pHyprRenderer->endRender();
	return buffer;
}

inline wl_output_transform transformOfRender(PHLMONITOR monitor)
{
	return monitor->m_transform;
}

/* While Hyprland draws a window: which, and on what. */
inline std::pair<PHLWINDOW, PHLMONITOR> beingDrawn()
{
	return {g_pHyprRenderer->m_renderData.currentWindow.lock(),
	        g_pHyprRenderer->m_renderData.pMonitor.lock()};
}

inline void drawRectangle(const CRectPassElement::SRectData &rectangle)
{
	g_pHyprRenderer->addPassElement(makeUnique<CRectPassElement>(rectangle));
}

/* The last frame's rectangles would otherwise be freed by code that has been unloaded. */
inline void forgetRectangles()
{
	g_pHyprRenderer->m_renderPass.removeAllOfType("CRectPassElement");
}

} // namespace hands::hyprland
