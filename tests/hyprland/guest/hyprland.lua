hl.monitor({ output = "", mode = "1280x800@60", position = "auto", scale = 1 })
hl.config({
  animations = { enabled = false },
  decoration = { blur = { enabled = false }, shadow = { enabled = false } },
  render = { cm_enabled = false },
  debug = { disable_logs = false, enable_stdout_logs = true },
  ecosystem = { no_update_news = true, no_donation_nag = true },
  input = { repeat_delay = 2000 },
  misc = {
    disable_autoreload = true,
    disable_hyprland_guiutils_check = true,
    disable_hyprland_logo = true,
    disable_splash_rendering = true,
    disable_watchdog_warning = true,
    focus_on_activate = true,
  },
})
