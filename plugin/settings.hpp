#pragma once

#include "hyprland.hpp"

namespace hands
{

/* plugin:hands:NAME, in either language of Hyprland's config. */
struct Settings {
	using Switch = SP<Config::Values::CBoolValue>;
	Switch allowsPointer, allowsKeyboard, allowsCapture, showsMarker;

	Settings(HANDLE plugin)
	{
		auto add = [&](const char *name, const char *meaning) {
			auto value = makeShared<Config::Values::CBoolValue>(name, meaning, true);
			if (!HyprlandAPI::addConfigValueV2(plugin, value)) {
				throw std::runtime_error(std::format("cannot add the setting {}", name));
			}
			return value;
		};
		allowsPointer = add("plugin:hands:pointer", "hands may click, scroll and drag");
		allowsKeyboard = add("plugin:hands:keyboard", "hands may type");
		allowsCapture = add("plugin:hands:capture", "hands may take screenshots");
		showsMarker = add("plugin:hands:marker", "mark where hands is acting");
	}
};

} // namespace hands
