// A Hyprland plugin that serves the seat protocol on the person's own desktop (docs/hyprland.md).
#include "server.hpp"

using namespace hands;

static HANDLE plugin;

static void setStopped(bool is)
{
	if (std::exchange(hands::server->isStopped, is) != is) {
		HyprlandAPI::addNotification(plugin, is ? "hands is stopped" : "hands goes on",
		                             CHyprColor(0xffe8590c), 3000);
		hands::server->settle();
	}
}

template <void (*run)()> static void addCommand(const std::string &name)
{
	HyprlandAPI::addDispatcherV2(plugin, "hands:" + name,
	                             [](std::string) { return run(), SDispatchResult{}; });
	HyprlandAPI::addLuaFunction(plugin, "hands", name, [](lua_State *) { return run(), 0; });
}

APICALL EXPORT std::string PLUGIN_API_VERSION() { return HYPRLAND_API_VERSION; }

APICALL EXPORT PLUGIN_DESCRIPTION_INFO PLUGIN_INIT(HANDLE handle)
{
	if (std::string_view(__hyprland_api_get_hash()) != __hyprland_api_get_client_hash()) {
		throw std::runtime_error("hands was built for another Hyprland. Run `hands plugin build`, and "
		                         "restart Hyprland if it has been upgraded");
	}
	plugin = handle;
	auto made = std::make_unique<Server>(handle);
	hands::server = made.get();
	made->start();
	made.release();
	addCommand<[] { setStopped(true); }>("stop");
	addCommand<[] { setStopped(false); }>("resume");
	addCommand<[] { setStopped(!hands::server->isStopped); }>("toggle");
	return {"hands", "Lets tests and agents drive windows in the background", "hands",
	        std::to_string(PROTOCOL_VERSION)};
}

APICALL EXPORT void PLUGIN_EXIT()
{
	hands::server->stop();
	delete hands::server;
}
