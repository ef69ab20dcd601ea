// Waits for any change, which is nothing that a spec could assert.

import { poll } from '../../base/poll.js';
import { containsBox } from '../../model/geometry.js';
import { compareImages } from '../../model/image/diff.js';
import { reportChanges } from '../act.js';
import type { Agent } from '../agent.js';
import { type ElementArguments, findElement } from '../elements.js';
import { AgentError } from '../errors.js';
import { capture, lastImageOf, partOf, takeAgentScreenshot } from '../pictures.js';
import { changesBetween } from '../receipt.js';
import type { ToolResult } from '../tool.js';
import { areaOf } from './screenshots.js';

/** A caret that blinks changes no more than this. */
const MAX_CARET_PIXELS = 48;

export async function waitForChange(agent: Agent, since: number, timeout: number): Promise<ToolResult> {
  const { app, view } = agent.recall(since);
  const [start, expects] = [performance.now(), (): boolean => true];
  const now = await poll(agent.ports.changes, { limit: timeout, interval: 500 }, async () => {
    agent.throwIfCancelled();
    const read = await agent.readView(app, { fresh: true });
    return changesBetween(view, read, agent.writer, { expects }).length > 0 && read;
  });
  agent.waited += performance.now() - start;
  if (!now) throw new AgentError('timeout', `Nothing has changed since state ${since}, in ${timeout} ms.`);
  const { lines, proposal } = reportChanges(agent, agent.script.steps.at(-1), { app, view }, now, {
    expects,
    waited: agent.waited,
  });
  return { text: [`State ${agent.remember(app, now)}:`, ...lines].join('\n'), proposal };
}

export async function waitForPixels(agent: Agent, args: ElementArguments, timeout: number): Promise<ToolResult> {
  const last = lastImageOf(agent);
  const area = areaOf(agent, await findElement(agent, args, { mayScroll: false })) ?? last.area;
  if (!containsBox(last.area, area)) throw new AgentError('bad_arguments', 'It does not lie in the last screenshot.');
  const [start, before] = [performance.now(), partOf(last, area)];
  const hasChanged = await poll(agent.ports.changes, { limit: timeout, interval: 500 }, async () => {
    agent.throwIfCancelled();
    const { image } = await capture(agent, last.app, area);
    return compareImages(before, image, { maxDiffPixels: MAX_CARET_PIXELS }) !== undefined;
  });
  agent.waited += performance.now() - start;
  if (!hasChanged) throw new AgentError('timeout', `It still looks as in the last screenshot, after ${timeout} ms.`);
  const { image, text } = await takeAgentScreenshot(agent, last.app, { area: last.area, zoom: last.zoom });
  return { image, text: `It has changed. ${text}` };
}
