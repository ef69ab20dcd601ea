import { Agent } from '../agent/agent.js';
import { AgentError } from '../agent/errors.js';
import { TOOLS } from '../agent/tools/index.js';
import { seatSettings } from '../seat/settings.js';
import { type DesktopOptions, startDesktop } from '../start.js';

export interface DesktopFlags {
  screen?: string;
  globalMenu?: boolean;
  homeTemplate?: string;
  useRealHome?: boolean;
}

export function agentFor({ screen, globalMenu, homeTemplate, useRealHome }: DesktopFlags): Agent {
  const [, width, height] = /^(\d+)x(\d+)$/.exec(screen ?? '') ?? [];
  if (screen !== undefined && !width)
    throw new AgentError('bad_arguments', `--screen takes a size such as 1280x800, not ${screen}.`);
  const options: DesktopOptions = {
    screen: width ? { width: Number(width), height: Number(height) } : undefined,
    globalMenu,
    homeTemplate,
    useRealHome,
  };
  // Wrong ones are refused now, and not at the first launch.
  seatSettings(options);
  return new Agent({ open: () => startDesktop(options), options, tools: TOOLS });
}
