import { Agent } from '../agent/agent.js';
import { AgentError } from '../agent/errors.js';
import { TOOLS } from '../agent/tools/index.js';
import { messageOf } from '../base/errors.js';
import { validateOptions } from '../base/validate.js';
import { DESKTOP_OPTIONS, type DesktopOptions } from '../desktop/desktop-options.js';
import { seatSettings } from '../session/settings.js';
import { openDesktop } from '../start.js';

export interface DesktopFlags {
  seat?: string;
  screen?: string;
  globalMenu?: boolean;
  homeTemplate?: string;
  useRealHome?: boolean;
  hasTouch?: boolean;
  /** Any other options, as JSON. */
  use?: string;
  headed?: boolean;
  workspace?: string;
}

function parseUse(json = '{}'): DesktopOptions {
  try {
    const options: DesktopOptions = JSON.parse(json);
    validateOptions('It', options, DESKTOP_OPTIONS);
    return options;
  } catch (error) {
    throw new AgentError(
      'bad_arguments',
      `--use takes the desktop's options as JSON, such as {"keyring":true}. ${messageOf(error)}`,
    );
  }
}

/** Those that a spec needs too. */
export function optionsFrom({
  seat,
  screen,
  globalMenu,
  homeTemplate,
  useRealHome,
  hasTouch,
  use,
}: DesktopFlags): DesktopOptions {
  const [, width, height] = /^(\d+)x(\d+)$/.exec(screen ?? '') ?? [];
  if (screen !== undefined && !width)
    throw new AgentError('bad_arguments', `--screen takes a size such as 1280x800, not ${screen}.`);
  const flagged: DesktopOptions = {
    seat: seat as DesktopOptions['seat'],
    screen: width ? { width: Number(width), height: Number(height) } : undefined,
    globalMenu,
    homeTemplate,
    useRealHome,
    hasTouch,
  };
  const options = { ...flagged, ...parseUse(use) };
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
