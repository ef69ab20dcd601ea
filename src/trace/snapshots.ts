// Writes scenes as the snapshots of a trace.

import { isDeepStrictEqual } from 'node:util';
import { centre, enclose, type Point, subtract } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { isPlaceholderWindow } from '../model/window.js';
import type { StoredFrame } from './frame-worker.js';
import type { TraceEvent, TraceLog } from './log.js';
import { countNodes, type Html, OVERLAY_STYLE, overlayOf, placeAt } from './overlay.js';
import { layOutPanel } from './panel.js';
import type { Scene } from './scenes.js';

export const PAGE = 'page@desktop';

/** Every snapshot loads these addresses, and says which layers of a frame they stand for. */
const LAYER_URLS = ['https://hands.invalid/screen.png', 'https://hands.invalid/screen-before.png'];

export interface Shot {
  callId: string;
  phase: 'before' | 'action' | 'after';
  scene: Scene;
  target?: UiNode;
  /** On the screen. */
  point?: Point;
}

export class Snapshots {
  #count = 0;
  #lastOverlay: { html: Html; snapshot: number; nodes: number } | undefined;

  constructor(
    private readonly log: TraceLog,
    private readonly now: () => number,
  ) {
    const response = { status: 200, headers: [], content: { mimeType: 'image/png' } };
    for (const url of LAYER_URLS) {
      const request = { method: 'GET', url, headers: [] };
      log.add({ type: 'resource-snapshot', snapshot: { _monotonicTime: now() - 1, request, response } });
    }
  }

  add(shot: Shot): void {
    const timestamp = this.now();
    this.log.addLater(Promise.all([shot.scene.stored, shot.scene.roots]), ([frame, roots]) =>
      this.#eventsOf(shot, frame, roots, timestamp),
    );
  }

  #eventsOf(
    { callId, phase, scene, target, point }: Shot,
    frame: StoredFrame | undefined,
    seen: UiNode[],
    timestamp: number,
  ): TraceEvent[] {
    const { area, windows } = scene;
    const roots = seen.filter(
      ({ tray, window }) => tray || isPlaceholderWindow(window) || windows.some(({ id }) => id === window.id),
    );
    const panel = layOutPanel(roots, area);
    const whole = enclose([area, ...panel.values()]);
    const layers = windows.flatMap(({ surfaces }) => surfaces.map(({ id }) => id));
    const box = target && (panel.get(target) ?? visiblePart(target));
    const markStyle = box && `position:absolute;z-index:9999;pointer-events:none;${placeAt(box, whole)}`;
    const mark = markStyle ? [['X-TARGET', { __playwright_target__: '', style: markStyle }]] : [];

    const resourceOverrides = (frame?.layers ?? []).map((name, layer) => ({
      url: LAYER_URLS[layer],
      file: this.log.refer(name),
    }));
    const pictures = resourceOverrides.map(
      ({ url }) => `url(${url}) 0 ${area.y - whole.y}px/${area.width}px ${area.height}px no-repeat,`,
    );
    const style = `height:${whole.height}px;background:${pictures.join('')}#303030`;
    const tree = this.#refer(overlayOf(roots, layers, panel, whole));
    const snapshot = {
      callId,
      phase,
      timestamp,
      pageId: PAGE,
      frameId: 'frame@desktop',
      isMainFrame: true,
      doctype: 'html',
      frameUrl: windows.at(-1)?.title ?? '',
      viewport: { width: whole.width, height: whole.height },
      resourceOverrides,
      html: ['HTML', {}, ['BODY', { style }, tree, ...mark, ['STYLE', {}, OVERLAY_STYLE]]],
    };
    const clicked = point ?? (target?.driver.exported && phase === 'action' && box ? centre(box) : undefined);
    return [
      { type: 'frame-snapshot', snapshot },
      ...(clicked ? [{ type: 'input', callId, point: subtract(clicked, whole) }] : []),
    ];
  }

  /** An overlay that was written before is referred to: by how many snapshots ago, and by its place in that one. */
  #refer(html: Html): unknown {
    const [last, index] = [this.#lastOverlay, this.#count++];
    if (last && isDeepStrictEqual(last.html, html)) return [[index - last.snapshot, last.nodes - 1]];
    this.#lastOverlay = { html, snapshot: index, nodes: countNodes(html) };
    return html;
  }
}
