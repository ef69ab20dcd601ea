// Nothing links an AT-SPI frame to a Wayland window, so they are matched by size, title and focus.

import { scaleBox } from '../../model/geometry.js';
import { type SeatWindow, toplevelOf } from '../../model/window.js';
import type { SeatClient } from '../../seat/client.js';
import { orWhenRefused } from '../../session/dbus/bus-errors.js';
import type { Accessible } from './accessible.js';
import type { Application } from './application.js';
import { fills, isAboutSameSize } from './extents.js';
import type { RawNode } from './raw-node.js';
import { toolkitOf } from './toolkits/toolkit.js';
import { Walk } from './walk.js';

const WEIGHT = { size: 2, title: 1 };

function likeness(window: SeatWindow, frame: RawNode): number {
  const size = fills(frame, toolkitOf(frame).frameBox(toplevelOf(window))) ? WEIGHT.size : 0;
  return size + (frame.name !== '' && frame.name === window.title ? WEIGHT.title : 0);
}

/**
 * Brings `app.frames` up to date. A pair stays for as long as both last, also while their sizes differ in the middle
 * of a resize. Identical windows that appear together pair up in the order of `windows` and `frames`, which is a guess.
 */
export function pairFrames(
  app: Pick<Application, 'frames' | 'guessed'>,
  windows: SeatWindow[],
  frames: RawNode[],
): void {
  for (const [id, object] of app.frames) {
    const bothLast = windows.some((window) => window.id === id) && frames.some((frame) => frame.object === object);
    if (bothLast) continue;
    app.frames.delete(id);
    app.guessed.delete(id);
  }
  const isFree = ({ window, frame }: { window: SeatWindow; frame: RawNode }): boolean =>
    !app.frames.has(window.id) && ![...app.frames.values()].includes(frame.object);
  // Focus lags behind the compositor, so it only makes a better guess.
  const areActive = ({ window, frame }: { window: SeatWindow; frame: RawNode }): boolean =>
    window.active && frame.states.has('active');
  const candidates = windows
    .flatMap((window) => frames.map((frame) => ({ window, frame, likeness: likeness(window, frame) })))
    .filter((candidate) => candidate.likeness > 0 && isFree(candidate))
    .sort((a, b) => b.likeness - a.likeness || Number(areActive(b)) - Number(areActive(a)));
  for (const pair of candidates) {
    if (!isFree(pair)) continue;
    app.frames.set(pair.window.id, pair.frame.object);
    const rivals = candidates.filter(
      ({ window, frame, likeness }) => likeness === pair.likeness && (window === pair.window || frame === pair.frame),
    );
    // An earlier guess may have taken the frame of this window, and left its own.
    const mayBeSwapped = windows.some(
      (window) => app.guessed.has(window.id) && likeness(window, pair.frame) === pair.likeness,
    );
    if (rivals.length > 1 || mayBeSwapped) app.guessed.add(pair.window.id);
  }
}

/** Replaces the guess for a window that has just been activated: its frame is the one that is ACTIVE. */
export async function pairActiveFrame(app: Application, id: number): Promise<void> {
  const frames = await orWhenRefused(app.listFrames(), []);
  app.forgetAll();
  const states = await Promise.all(frames.map((frame) => orWhenRefused(frame.states(), undefined)));
  const [active, second] = frames.filter((_, index) => states[index]?.has('active'));
  const [holder] = [...app.frames].find(([, frame]) => frame === active) ?? [];
  const guess = app.frames.get(id);
  if (active && !second && guess && (holder === undefined || app.guessed.has(holder))) {
    if (holder !== undefined) app.frames.set(holder, guess);
    app.frames.set(id, active);
  }
  app.guessed.delete(id);
}

/**
 * Nothing tells the scale that an app has given itself, but its windows are then larger than their frames by one factor
 * on both sides. In the middle of a resize they may be so by chance, which the next read undoes.
 */
export function zoomOf(app: Application, windows: SeatWindow[], frames: RawNode[]): number {
  // A frame without a name is paired by its size, and so only once the scale is known.
  const only = windows.length === 1 && frames.length === 1 ? frames[0] : undefined;
  const pairs = windows.flatMap((window) => {
    const frame = frames.find(({ object }) => object === app.frames.get(window.id)) ?? only;
    return frame && (window.x11 || app.toolkit.zoomsOnWayland)
      ? { extents: frame.extents, box: app.toolkit.frameBox(toplevelOf(window)) }
      : [];
  });
  if (pairs.some(({ extents, box }) => isAboutSameSize(extents, box))) return app.zoom;
  for (const { extents, box } of pairs) {
    const factor = (box.width + box.height) / (extents.width + extents.height);
    if (!isAboutSameSize(scaleBox(extents, factor), box)) continue;
    const zoom = app.zoom * factor;
    // Both sizes are rounded, and scales are mostly chosen in steps of 5%. What is nearer to 1 is a border.
    const usual = Math.round(zoom * 20) / 20;
    return usual === 1 || isAboutSameSize(scaleBox(extents, usual / app.zoom), box) ? usual : zoom;
  }
  return app.zoom;
}

/** Pairs the app's frames with its windows, and returns those frames that show but have no window. */
export async function pairWithWindows(
  app: Application,
  seat: Pick<SeatClient, 'windows' | 'foreign'>,
  objects: Accessible[],
  isAgain = false,
): Promise<Accessible[]> {
  const walk = new Walk(new Set());
  const readShown = async (each: Accessible[]): Promise<RawNode[]> => {
    const all = await Promise.all(each.map((object) => orWhenRefused(walk.readAlone(object), undefined)));
    return all.filter((frame): frame is RawNode => frame?.presence === 'shown');
  };
  const windows = [...seat.windows, ...seat.foreign]
    .filter((window) => window.pid === app.pid)
    .sort((a, b) => a.id - b.id);
  const mayHaveStrays = app.guests.hasStrayFrames || windows.some(({ id }) => !app.frames.has(id));
  const strays = mayHaveStrays ? await app.guests.findStrayFrames(app.toolkit, app.recentlyShown) : [];
  const frames = await readShown([...objects, ...strays]);
  pairFrames(app, windows, frames);
  const zoom = zoomOf(app, windows, frames);
  if (zoom !== app.zoom && !isAgain) {
    app.zoom = zoom;
    app.forgetAll();
    return pairWithWindows(app, seat, objects, true);
  }
  const paired = new Set(app.frames.values());
  return frames.map((frame) => frame.object).filter((object) => !paired.has(object));
}
