// Screenshots for an agent. They are at logical size, so a pixel of one is a pixel of the screen.

import { captureWindows } from '../actions/capture/picture.js';
import { surfaceAt } from '../codegen/node-at.js';
import { type AppView, shownNodesOf } from '../codegen/view.js';
import { containsPoint, type Point, subtract } from '../model/geometry.js';
import { fillBox, type Image } from '../model/image/image.js';
import { encodePng } from '../model/image/png.js';
import type { UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { refuseWindowless } from '../model/states.js';
import type { Agent, OpenApp } from './agent.js';
import { AgentError } from './errors.js';

/** Three pixels by five each, as an octal digit for each row. */
const DIGITS = ['75557', '26227', '71747', '71717', '55711', '74717', '74757', '71122', '75757', '75717'];
const DOT = 2;

const MARKED =
  /^(button|checkbox|radio|switch|link|tab|textbox|spinbutton|combobox|slider|option|listitem|treeitem|menuitem.*)$/;
const MAX_MARKS = 150;

function layoutOf({ scope }: OpenApp): string {
  return JSON.stringify(
    scope
      .windows()
      .map(({ surfaces }) =>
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

/** With `marked`, the controls that show get the numbers of their refs. */
export async function takeAgentScreenshot(
  agent: Agent,
  app: OpenApp,
  marked?: AppView,
): Promise<{ image: Buffer; text: string }> {
  const { seat, activity } = agent.ports;
  await activity.quiet(app.scope.windows());
  for (const window of app.scope.windows()) refuseWindowless({ window });
  const own = app.scope.windows().map(({ id }) => id);
  if (own.length === 0) throw new AgentError('failed', app.scope.describeEnd() ?? 'The app has no window.');
  const { image, origin } = await captureWindows(
    seat,
    seat.windows.map(({ id }) => id).filter((id) => own.includes(id)),
    { scale: 'css' },
  );
  const shows = (node: UiNode, corner: Point): boolean => {
    const kind = node.window.surfaces.find(({ id }) => id === node.surface)?.kind;
    return kind === 'subsurface' || surfaceAt(app.scope, { x: corner.x + 1, y: corner.y + 1 }) === node.surface;
  };
  const marks = (marked ? shownNodesOf(marked) : []).flatMap((node) => {
    const part = MARKED.test(node.role) ? visiblePart(node) : undefined;
    return part && shows(node, part) ? { node, part } : [];
  });
  for (const { node, part } of marks.slice(0, MAX_MARKS))
    drawNumber(image, subtract(part, origin), agent.refs.of(node).slice(1));
  const { width, height } = image;
  agent.image = { app, area: { x: origin.x, y: origin.y, width, height }, layout: layoutOf(app) };
  return {
    image: encodePng(image),
    text: `The image is ${width}x${height}.${marked ? ' A mark 7 is the ref e7.' : ''}`,
  };
}

/** From a pixel of the last image. */
export function toScreenPoint({ image }: Agent, { x, y }: Point): { app: OpenApp; point: Point } {
  if (!image)
    throw new AgentError(
      'bad_arguments',
      'Coordinates are pixels of a screenshot, and none has been taken. Use screenshot.',
    );
  const { app, area, layout } = image;
  if (layout !== layoutOf(app))
    throw new AgentError(
      'stale',
      'Windows have opened, closed or moved since the last screenshot. Nothing was done. Take another.',
    );
  const point = { x: area.x + x, y: area.y + y };
  if (!containsPoint(area, point))
    throw new AgentError('bad_arguments', `${x},${y} is outside the last screenshot, of ${area.width}x${area.height}.`);
  return { app, point };
}
