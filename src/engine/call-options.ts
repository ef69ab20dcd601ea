// The options of each public call that runs as an operation.

const POINTER = ['position', 'force', 'trial', 'delivery', 'timeout'];
const CLICK = ['button', 'delay', 'modifiers', ...POINTER];
const FILL = ['force', 'delivery', 'timeout'];
const KEYS = ['delay', 'delivery', 'timeout'];

export const SCREENSHOT_OPTIONS = ['timeout', 'scale', 'clip', 'mask', 'maskColor', 'caret', 'fullPage', 'animations'];

/** By the call's whole name, or else by that of its method. */
const OPTIONS: Record<string, string[]> = {
  click: ['clickCount', ...CLICK],
  dblclick: CLICK,
  hover: ['modifiers', ...POINTER],
  check: POINTER,
  uncheck: POINTER,
  expand: POINTER,
  collapse: POINTER,
  selectOption: ['force', 'timeout'],
  selectText: ['text', 'force', 'timeout'],
  dragTo: ['sourcePosition', 'targetPosition', 'steps', 'force', 'trial', 'timeout'],
  fill: ['secret', ...FILL],
  clear: FILL,
  paste: ['secret', 'timeout'],
  press: KEYS,
  pressSequentially: ['secret', ...KEYS],
  waitFor: ['state', 'timeout'],
  count: [],
  allTextContents: [],
  isVisible: [],
  isHidden: [],
  screenshot: [...SCREENSHOT_OPTIONS, 'path'],
  'app.keybinding': ['confirm', 'scope', 'chord', 'timeout'],
  'app.close': [],
  'desktop.launch': ['args', 'env', 'cwd', 'x11', 'chromium', 'embedded', 'waitFor', 'timeout'],
  'desktop.attach': ['title', 'appId', 'pid', 'embedded', 'timeout'],
  'desktop.emulateMedia': ['colorScheme'],
  'desktop.screenshot': ['path', 'scale', 'clip', 'monitor', 'timeout'],
  'keyboard.press': ['delay'],
  'keyboard.type': ['delay', 'secret'],
  'mouse.move': ['steps'],
  'mouse.down': ['button', 'clickCount'],
  'mouse.up': ['button', 'clickCount'],
  'mouse.click': ['button', 'clickCount', 'delay'],
  'mouse.dblclick': ['button', 'delay'],
};

export function optionsOf(api: string): string[] {
  return OPTIONS[api] ?? OPTIONS[api.slice(api.indexOf('.') + 1)] ?? ['timeout'];
}
