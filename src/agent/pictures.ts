// Screenshots for an agent. Unless they are zoomed they are at logical size, so a pixel of one is a pixel of the screen.

import { captureWindows } from '../actions/capture/picture.js';
import { surfaceAt } from '../codegen/node-at.js';
import { type AppView, shownNodesOf } from '../codegen/view.js';
import { type Box, containsPoint, type Point, subtract } from '../model/geometry.js';
import { boundsOf, crop, enlarge, fillBox, type Image } from '../model/image/image.js';
import { encodePng } from '../model/image/png.js';
import type { UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { refuseWindowless } from '../model/states.js';
import type { SeatWindow } from '../model/window.js';
import type { Agent } from './agent.js';
import { AgentError } from './errors.js';
import type { OpenApp, SentImage } from './open-app.js';

/** Three pixels by five each, as an octal digit for each row. */
const DIGITS = ['75557', '26227', '71747', '71717', '55711', '74717', '74757', '71122', '75757', '75717'];
const DOT = 2;

const MARKED =
  /^(button|checkbox|radio|switch|link|tab|textbox|spinbutton|combobox|slider|option|listitem|treeitem|menuitem.*)$/;
const MAX_MARKS = 150;

/** In pixels. Models scale a larger image down again. */
const MAX_ZOOMED_SIDE = 2048;

interface ScreenshotRequest {
  /** The controls that show in this view get the numbers of their refs. */
  marked?: AppView;
  /** On the screen. */
  area?: Box;
  zoom?: number;
}

function windowsOf(agent: Agent, app: OpenApp | undefined): SeatWindow[] {
  return app ? app.scope.windows() : agent.running.flatMap(({ scope }) => scope.windows());
}

function layoutOf(windows: SeatWindow[]): string {
  return JSON.stringify(
    windows.map(({ surfaces }) =>
      surfaces.filter(({ kind, grab }) => kind === 'toplevel' || grab).map(({ bounds }) => bounds),
    ),
  );
}

function drawNumber(image: Image, { x, y }: Point, digits: string): void {
  fillBox(image, { x, y, width: (digits.length * 4 + 1) * DOT, height: 7 * DOT }, [200, 0, 90]);
  for (const [place, digit] of [...digits].entries()) {
    for (let dot = 0; dot < 15; dot++) {
      const [row, column] = [Math.floor(dot / 3), dot % 3];
      const corner = { x: x + (1 + place * 4 + column) * DOT, y: y + (1 + row) * DOT };
      if (Number(DIGITS[Number(digit)]?.[row]) & (4 >> column))
        fillBox(image, { ...corner, width: DOT, height: DOT }, [255, 255, 255]);
    }
  }
}

function drawMarks(agent: Agent, { scope }: OpenApp, view: AppView, image: Image, { area, zoom }: SentImage): void {
  const shows = (node: UiNode, corner: Point): boolean => {
    const kind = node.window.surfaces.find(({ id }) => id === node.surface)?.kind;
    return kind === 'subsurface' || surfaceAt(scope, { x: corner.x + 1, y: corner.y + 1 }) === node.surface;
  };
  const marks = shownNodesOf(view).flatMap((node) => {
    const part = MARKED.test(node.role) ? visiblePart(node) : undefined;
    return part && containsPoint(area, part) && shows(node, part) ? { node, at: subtract(part, area) } : [];
  });
  for (const { node, at } of marks.slice(0, MAX_MARKS))
    drawNumber(image, { x: at.x * zoom, y: at.y * zoom }, agent.refs.of(node).slice(1));
}

/** The windows of an app, or without one the whole screen. */
export async function capture(
  agent: Agent,
  app: OpenApp | undefined,
  area?: Box,
): Promise<{ image: Image; area: Box }> {
  const { seat } = agent.ports;
  const own = windowsOf(agent, app);
  if (app) for (const window of own) refuseWindowless({ window });
  if (app && own.length === 0) throw new AgentError('failed', app.scope.describeEnd() ?? 'The app has no window.');
  const stack = seat.windows.map(({ id }) => id).filter((id) => own.some((window) => window.id === id));
  // The user's own screen shows more than the agent was given.
  const { image, origin } = await captureWindows(
    seat,
    app || agent.isLive ? stack : [undefined],
    { scale: 'css' },
    area,
  );
  return { image, area: { ...boundsOf(image), x: origin.x, y: origin.y } };
}

export async function takeAgentScreenshot(
  agent: Agent,
  app: OpenApp | undefined,
  { marked, area: wanted, zoom = 1 }: ScreenshotRequest = {},
): Promise<{ image: Buffer; text: string }> {
  await agent.ports.activity.quiet(windowsOf(agent, app));
  const { image: pixels, area } = await capture(agent, app, wanted);
  if (zoom > 1 && zoom * Math.max(area.width, area.height) > MAX_ZOOMED_SIDE)
    throw new AgentError(
      'bad_arguments',
      `${area.width}x${area.height} zoomed ${zoom} times is over ${MAX_ZOOMED_SIDE} pixels. Give an element or a "region".`,
    );
  agent.image = { app, area, zoom, pixels, layout: layoutOf(windowsOf(agent, app)) };
  const image = enlarge(pixels, zoom);
  if (app && marked) drawMarks(agent, app, marked, image, agent.image);
  return {
    image: encodePng(image),
    text: `The image is ${image.width}x${image.height}.${marked ? ' A mark 7 is the ref e7.' : ''}`,
  };
}

export function lastImageOf({ image }: Agent): SentImage {
  if (image) return image;
  throw new AgentError('bad_arguments', 'This refers to a screenshot, and none has been taken. Use screenshot.');
}

/** What the last screenshot showed in that part of the screen. */
export function partOf({ pixels, area }: SentImage, part: Box): Image {
  return crop(pixels, { ...part, ...subtract(part, area) });
}

/** From a box in the pixels of the last image. */
export function toScreenBox(agent: Agent, [x = 0, y = 0, width = 0, height = 0]: number[]): Box {
  const { area, zoom } = lastImageOf(agent);
  const [left, top] = [Math.floor(x / zoom), Math.floor(y / zoom)];
  const box = { x: area.x + left, y: area.y + top, width: Math.ceil(width / zoom), height: Math.ceil(height / zoom) };
  if (
    box.width > 0 &&
    box.height > 0 &&
    left >= 0 &&
    top >= 0 &&
    left + box.width <= area.width &&
    top + box.height <= area.height
  )
    return box;
  throw new AgentError(
    'bad_arguments',
    `The region must lie in the last screenshot, of ${area.width * zoom}x${area.height * zoom}.`,
  );
}

/** From a pixel of the last image. */
export function toScreenPoint(agent: Agent, { x, y }: Point): { app: OpenApp; point: Point } {
  const { app, area, zoom, layout } = lastImageOf(agent);
  if (layout !== layoutOf(windowsOf(agent, app)))
    throw new AgentError(
      'stale',
      'Windows have opened, closed or moved since the last screenshot. Nothing was done. Take another.',
    );
  const point = { x: area.x + Math.floor(x / zoom), y: area.y + Math.floor(y / zoom) };
  if (!containsPoint(area, point))
    throw new AgentError(
      'bad_arguments',
      `${x},${y} is outside the last screenshot, of ${area.width * zoom}x${area.height * zoom}.`,
    );
  const top = agent.backend.seat.windows.findLast(
    ({ surfaces, minimized }) => !minimized && surfaces.some(({ geometry }) => containsPoint(geometry, point)),
  );
  const owner = app ?? agent.running.findLast(({ scope }) => scope.windows().some(({ id }) => id === top?.id));
  if (!owner) throw new AgentError('not_found', `There is no window at ${x},${y}. Nothing was done.`);
  return { app: owner, point };
}
