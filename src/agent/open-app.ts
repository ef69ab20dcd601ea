// What an agent knows of its apps.

import type { App } from '../desktop/app.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import type { Scope } from '../engine/target.js';
import type { Box } from '../model/geometry.js';
import type { Image } from '../model/image/image.js';

export interface OpenApp {
  /** Also its variable in the spec. */
  id: string;
  command: string;
  args: string[];
  /** The other options of its launch, as JSON. */
  setting: string;
  /** The spec says how it has ended. */
  isEndRecorded?: boolean;
  app: App;
  scope: Scope;
  process: AppProcess;
}

/** The last screenshot, which coordinates refer to. */
export interface SentImage {
  /** Undefined for one of the whole screen. */
  app?: OpenApp;
  /** On the screen. */
  area: Box;
  zoom: number;
  layout: string;
  /** Without marks or zoom. */
  pixels: Image;
}
