import type { ProcessFacts } from '../app-link.js';
import { accessKitModule } from './accesskit/index.js';
import { chromiumModule } from './chromium/index.js';
import { firefoxModule } from './firefox/index.js';
import { fltkModule } from './fltk.js';
import { flutterModule } from './flutter.js';
import { gtkModule } from './gtk/index.js';
import { gtk2Module } from './gtk2/index.js';
import { gtk3Module } from './gtk3/index.js';
import { gtk4Module } from './gtk4/index.js';
import { javaModule } from './java/index.js';
import { libreOfficeModule } from './libreoffice/index.js';
import type { ToolkitModule } from './module.js';
import { plainToolkit } from './plain.js';
import { qtModule } from './qt/index.js';
import { swtModule } from './swt.js';
import { tkModule } from './tk.js';
import type { Toolkit } from './toolkit.js';
import { webEngineModule } from './webengine/index.js';
import { webKitModule } from './webkit/index.js';
import { wxModule } from './wx.js';

/** Where only one module can answer, the first that does wins. So one that builds on another comes before it. */
export const TOOLKIT_MODULES: readonly ToolkitModule[] = [
  libreOfficeModule,
  swtModule,
  wxModule,
  gtk2Module,
  gtk3Module,
  gtk4Module,
  gtkModule,
  qtModule,
  firefoxModule,
  chromiumModule,
  webKitModule,
  webEngineModule,
  javaModule,
  flutterModule,
  accessKitModule,
  fltkModule,
  tkModule,
];

/** The answer of the first module that has one. */
export function askModules<T>(question: (module: ToolkitModule) => T | undefined): T | undefined {
  for (const module of TOOLKIT_MODULES) {
    const answer = question(module);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** From the ToolkitName and Version that an app gives. Undefined for an app that no module knows. */
export function detectToolkit(
  name: string,
  version: string,
  process: ProcessFacts,
  framePath: string,
): Toolkit | undefined {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const app = { name: name.toLowerCase(), version, major, minor, framePath, process };
  const base = plainToolkit(`${name} ${version}`);
  return askModules((module) => module.detect?.(app, base));
}

/** An app that no module knows gets the defaults. */
export function toolkitFor(name: string, version: string, process: ProcessFacts, framePath = ''): Toolkit {
  return detectToolkit(name, version, process, framePath) ?? plainToolkit(`${name} ${version}`);
}
