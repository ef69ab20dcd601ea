import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { runAction } from '../../actions/action.js';
import { READS } from '../../actions/reads.js';
import { type Box, subtract } from '../../model/geometry.js';
import { encodePng } from '../../model/image/png.js';
import { visiblePart } from '../../model/placement.js';
import type { Agent } from '../agent.js';
import { type AgentElement, APP, findElement, NAMED_ELEMENT } from '../elements.js';
import { AgentError } from '../errors.js';
import { capture, takeAgentScreenshot, toScreenBox } from '../pictures.js';
import { defineTool, type Tool } from './define.js';

export const MARKS = { marks: z.boolean().optional().describe('Numbers the controls in the image with their refs') };

const PART = {
  ...NAMED_ELEMENT,
  region: z.array(z.number()).length(4).optional().describe('[x, y, width, height] in the last screenshot'),
};

/** Undefined for the whole app. */
export function areaOf(agent: Agent, element: AgentElement | undefined, region?: number[]): Box | undefined {
  if (element && region) throw new AgentError('bad_arguments', 'Give either an element or a "region".');
  if (!element) return region && toScreenBox(agent, region);
  const part = element.node ? (element.node.parent ? visiblePart(element.node) : element.node.box) : element.box;
  if (!part) throw new AgentError('not_found', 'It is not on the screen. Use scroll.');
  return part;
}

const screenshot = defineTool({
  name: 'screenshot',
  description: "An image of an app's windows, or of a part. The x and y of other tools are pixels of the last one.",
  effect: 'reads',
  input: {
    ...APP,
    ...PART,
    zoom: z.int().min(1).max(8).optional(),
    scrolled: z.boolean().optional().describe('All the content of an element that scrolls'),
    ...MARKS,
  },
  example: { marks: true },
  async run(agent, { region, zoom, scrolled, marks, ...args }) {
    if (scrolled && (region || zoom || marks))
      throw new AgentError('bad_arguments', '"scrolled" takes no "region", "zoom" or "marks".');
    const element = await findElement(agent, args, { mayScroll: false });
    const app = element?.app ?? (region && agent.image?.app) ?? agent.app(args.app);
    if (!scrolled) {
      const area = areaOf(agent, element, region);
      return takeAgentScreenshot(agent, app, { area, zoom, marked: marks ? await agent.readView(app) : undefined });
    }
    if (!element) throw new AgentError('bad_arguments', '"scrolled" needs the element that scrolls.');
    const image = await runAction('locator', element.target, READS.screenshot, [{ fullPage: true, scale: 'css' }]);
    agent.image = undefined;
    return { image, text: 'It was scrolled through and back. This image gives no coordinates.' };
  },
});

const saveImage = defineTool({
  name: 'save_image',
  description: 'Saves a part of the screen as a PNG, which getByImage can then find.',
  effect: 'saves',
  group: 'desktop',
  input: { ...APP, ...PART, path: z.string().endsWith('.png') },
  example: { region: [10, 10, 32, 32], path: 'tests/pencil.png' },
  async run(agent, { region, path: given, ...args }) {
    const element = await findElement(agent, args, { mayScroll: false });
    const app = element?.app ?? (region ? agent.image?.app : agent.app(args.app));
    const { image } = await capture(agent, app, areaOf(agent, element, region));
    const path = agent.path(given);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, encodePng(image), { flag: 'wx' }).catch((error) => {
      throw error.code === 'EEXIST' ? new Error(`${path} exists. Give another path.`) : error;
    });
    return { text: `Saved ${path}`, data: { path } };
  },
});

const getCursorPosition = defineTool({
  name: 'get_cursor_position',
  description: 'Where the pointer is, in pixels of the last screenshot.',
  effect: 'reads',
  group: 'desktop',
  input: {},
  example: {},
  async run({ backend: { input }, image }) {
    if (!input.position) return { text: 'The pointer is not on the screen.', data: null };
    if (!image) return { text: 'Coordinates are pixels of a screenshot, and none has been taken.', data: null };
    const { x, y } = subtract(input.position, image.area);
    const data = { x: Math.round(x * image.zoom), y: Math.round(y * image.zoom) };
    return { text: `x ${data.x}, y ${data.y}`, data };
  },
});

export const SCREENSHOT_TOOLS: Tool[] = [screenshot, saveImage, getCursorPosition];
