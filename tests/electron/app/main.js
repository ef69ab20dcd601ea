// An Electron app with the native parts that such apps have. Given an address, it only shows that page.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { app, BrowserWindow, dialog, Menu, Notification, nativeImage, shell, Tray } from 'electron';

const address = process.argv.find((arg) => arg.startsWith('http:'));
const log = (...words) => appendFileSync(`${homedir()}/events.log`, `${words.join(' ')}\n`);
const command = (label, more) => ({ label, click: ({ checked }) => log('menu', label, checked), ...more });

// The spelling checker would fetch its dictionary.
const openWindow = (options) => new BrowserWindow({ webPreferences: { spellcheck: false }, ...options });

function addNativeParts(window) {
  const readNote = () => window.webContents.executeJavaScript('document.querySelector("textarea").value');
  async function open() {
    const { filePaths } = await dialog.showOpenDialog(window);
    for (const path of filePaths) log('opened', readFileSync(path, 'utf8'));
  }
  async function save() {
    const { filePath } = await dialog.showSaveDialog(window);
    if (filePath) writeFileSync(filePath, await readNote());
  }
  async function trash() {
    const { response } = await dialog.showMessageBox(window, { message: 'Remove it?', buttons: ['Keep', 'Remove'] });
    if (response === 1) await shell.trashItem(`${homedir()}/old.txt`);
  }
  const about = () =>
    openWindow({ width: 400, height: 200, titleBarStyle: 'hidden', titleBarOverlay: true }).loadFile('about.html');
  const file = [
    { label: '&Open…', click: open },
    { label: 'Save &As…', accelerator: 'CmdOrCtrl+S', click: save },
    { label: 'Move to Trash', click: trash },
    { label: 'Recent', submenu: [command('First'), command('Second')] },
    { role: 'quit' },
  ];
  const view = [
    command('Wrap', { type: 'checkbox' }),
    command('Zoom', { enabled: false }),
    { label: 'Remind Me', click: () => new Notification({ title: 'Reminder', body: 'Buy tea' }).show() },
    { label: 'About', click: about },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { label: '&File', submenu: file },
      { label: '&View', submenu: view },
    ]),
  );
  const context = Menu.buildFromTemplate([command('Cut'), { label: 'Sort', submenu: [command('By name')] }]);
  window.webContents.on('context-menu', () => context.popup());
  window.webContents.on('console-message', ({ message }) => log(message));
  const tray = new Tray(nativeImage.createFromBitmap(Buffer.alloc(16 * 16 * 4, 200), { width: 16, height: 16 }));
  tray.setContextMenu(Menu.buildFromTemplate([command('Sync')]));
  window.on('closed', () => tray.destroy());
}

app.whenReady().then(() => {
  if (address) Menu.setApplicationMenu(null);
  const window = openWindow({ width: 900, height: 650 });
  if (address) return window.loadURL(address);
  addNativeParts(window);
  return window.loadFile('index.html');
});
