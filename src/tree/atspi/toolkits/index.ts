import { gtk3 } from './gtk3.js';
import { gtk4 } from './gtk4.js';
import { qt } from './qt.js';
import { plainToolkit, type Toolkit } from './toolkit.js';

/** From the ToolkitName and Version that an app gives. */
export function toolkitFor(name: string, version: string): Toolkit {
  const [major, minor = 0] = version.split('.').map(Number);
  const base = plainToolkit(`${/^gtk$/i.test(name) ? 'GTK' : name} ${version}`);
  if (/^gtk$/i.test(name)) return major === 3 ? gtk3(base) : gtk4(base, minor);
  return name === 'Qt' ? qt(base) : base;
}
