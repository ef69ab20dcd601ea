import { Agent } from '../agent/agent.js';
import { AgentError } from '../agent/errors.js';
import { TOOLS } from '../agent/tools/index.js';
import type { DesktopOptions } from '../desktop/desktop-options.js';
import { seatSettings } from '../session/settings.js';
import { openDesktop } from '../start.js';

export interface DesktopFlags {
  seat?: string;
  screen?: string;
  globalMenu?: boolean;
  homeTemplate?: string;
  useRealHome?: boolean;
  headed?: boolean;
  workspace?: string;
}

/** Those that a spec needs too. */
export function optionsFrom({ seat, screen, globalMenu, homeTemplate, useRealHome }: DesktopFlags): DesktopOptions {
  const [, width, height] = /^(\d+)x(\d+)$/.exec(screen ?? '') ?? [];
  if (screen !== undefined && !width)
    throw new AgentError('bad_arguments', `--screen takes a size such as 1280x800, not ${screen}.`);
  const options: DesktopOptions = {
    seat: seat as DesktopOptions['seat'],
    screen: width ? { width: Number(width), height: Number(height) } : undefined,
    globalMenu,
    homeTemplate,
    useRealHome,
  };
  // Wrong ones are refused now, and not at the first launch.
  seatSettings(options);
  return options;
}

export function agentFor(flags: DesktopFlags): Agent {
  const options = optionsFrom(flags);
  return new Agent({
    open: (owner) => openDesktop({ ...options, headless: !flags.headed, workspace: flags.workspace }, owner),
    options,
    tools: TOOLS,
  });
}
