// What hands needs of the system. Each is probed for itself, so it counts however it was installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findBusDaemon, findProgram, findRegistry } from '../base/programs.js';
import { osRelease, type PackageManager } from './packages.js';

export interface Requirement {
  name: string;
  isMet(): boolean;
  /** Several are parted by spaces. */
  packages: Record<PackageManager, string>;
}

/** The toolkits' modules, in sources/, implement it. */
export interface ToolkitRequirements {
  /** What `hands install` adds and `hands doctor` checks. Each counts as met where the toolkit is not installed. */
  readonly requirements?: readonly Requirement[];
}

function hasLibrary(...alternatives: string[]): boolean {
  return alternatives.some((name) => spawnSync('pkg-config', ['--exists', name]).status === 0);
}

/** The folders of that name under the system's library folders. */
export function libraryFolders(name: string): string[] {
  const multiarch = readdirSync('/usr/lib').filter((each) => each.includes('-linux-'));
  const roots = ['/usr/lib', '/usr/lib64', ...multiarch.map((each) => join('/usr/lib', each))];
  return roots.map((root) => join(root, name)).filter(existsSync);
}

export function libraryFiles(folder: string): string[] {
  return libraryFolders(folder).flatMap((path) => readdirSync(path));
}

function hasFont(): boolean {
  const fonts = '/usr/share/fonts';
  return (
    existsSync(fonts) && readdirSync(fonts, { recursive: true }).some((file) => `${file}`.endsWith('DejaVuSans.ttf'))
  );
}

function hasEnglishOcr(): boolean {
  const folders = ['tesseract-ocr/5/tessdata', 'tesseract/tessdata', 'tessdata'].map((name) =>
    join('/usr/share', name),
  );
  return [process.env.TESSDATA_PREFIX ?? folders].flat().some((folder) => existsSync(join(folder, 'eng.traineddata')));
}

function debianWlroots(): string {
  const versions: Record<string, string> = { trixie: '0.18', resolute: '0.19', forky: '0.20' };
  const version = versions[osRelease().VERSION_CODENAME ?? ''];
  return version ? `libwlroots-${version}-dev` : 'libwlroots-dev';
}

export function needs(name: string, isMet: () => boolean, apt: string, dnf = apt, pacman = dnf): Requirement {
  return { name, isMet, packages: { apt, dnf, pacman } };
}

export function requirements(toolkits: readonly ToolkitRequirements[]): Requirement[] {
  const program = (name: string) => (): boolean => findProgram(name) !== undefined;
  const library = (name: string) => (): boolean => hasLibrary(name);
  const file = (path: string) => (): boolean => existsSync(join('/usr/share', path));
  const hasWlroots = (): boolean => hasLibrary('wlroots-0.20', 'wlroots-0.19', 'wlroots-0.18', 'wlroots');
  const hasSvgLoader = (): boolean =>
    libraryFiles('').some((name) => name.startsWith('libglycin')) ||
    libraryFiles('gdk-pixbuf-2.0/2.10.0/loaders').some((name) => name.includes('svg'));
  return [
    needs('C compiler', program('cc'), 'gcc'),
    needs('C++ compiler', program('g++'), 'g++', 'gcc-c++', 'gcc'),
    needs('make', program('make'), 'make'),
    needs('pkg-config', program('pkg-config'), 'pkgconf', 'pkgconf-pkg-config', 'pkgconf'),
    needs('wlroots', hasWlroots, debianWlroots(), 'wlroots-devel', 'wlroots0.19'),
    needs('Wayland', library('wayland-server'), 'libwayland-dev', 'wayland-devel', 'wayland'),
    needs(
      'Wayland protocols',
      library('wayland-protocols'),
      'wayland-protocols',
      'wayland-protocols-devel',
      'wayland-protocols',
    ),
    needs('xkbcommon', library('xkbcommon'), 'libxkbcommon-dev', 'libxkbcommon-devel', 'libxkbcommon'),
    needs('pixman', library('pixman-1'), 'libpixman-1-dev', 'pixman-devel', 'pixman'),
    needs('Jansson', library('jansson'), 'libjansson-dev', 'jansson-devel', 'jansson'),
    needs('XCB', library('xcb-icccm'), 'libxcb-icccm4-dev', 'xcb-util-wm-devel', 'xcb-util-wm'),
    needs('XWayland', program('Xwayland'), 'xwayland', 'xorg-x11-server-Xwayland', 'xorg-xwayland'),
    needs('locale definitions', file('i18n/locales/de_DE'), 'locales', 'glibc-locale-source', 'glibc'),
    needs('time zones', file('zoneinfo/UTC'), 'tzdata'),
    needs('libdbus', library('dbus-1'), 'libdbus-1-dev', 'dbus-devel', 'dbus'),
    needs('elfutils, for backtraces', library('libdw'), 'libdw-dev', 'elfutils-devel', 'libelf'),
    needs('Tesseract', library('tesseract'), 'libtesseract-dev', 'tesseract-devel', 'tesseract'),
    needs('English for Tesseract', hasEnglishOcr, 'tesseract-ocr-eng', 'tesseract-langpack-eng', 'tesseract-data-eng'),
    needs('D-Bus daemon', () => findBusDaemon() !== undefined, 'dbus-daemon', 'dbus-daemon', 'dbus'),
    needs('dbus-send', program('dbus-send'), 'dbus-bin', 'dbus-tools', 'dbus'),
    needs('AT-SPI registry', () => findRegistry() !== undefined, 'at-spi2-core'),
    needs(
      'Python with GObject, for a headed seat and file filters',
      () => spawnSync('/usr/bin/python3', ['-c', 'import gi']).status === 0,
      'python3-gi',
      'python3-gobject',
      'python-gobject',
    ),
    needs(
      'GTK 4, for a headed seat',
      () => libraryFiles('girepository-1.0').includes('Gtk-4.0.typelib'),
      'gir1.2-gtk-4.0',
      'gtk4',
    ),
    needs('bubblewrap, to confine an app', program('bwrap'), 'bubblewrap'),
    needs('MIME database', file('mime/subclasses'), 'shared-mime-info'),
    needs('keyboard layouts', file('X11/xkb/symbols/us'), 'xkb-data', 'xkeyboard-config'),
    needs('DejaVu fonts', hasFont, 'fonts-dejavu-core', 'dejavu-sans-fonts', 'ttf-dejavu'),
    needs('Adwaita icons', file('icons/Adwaita/index.theme'), 'adwaita-icon-theme'),
    needs('SVG icon loader', hasSvgLoader, 'librsvg2-common', 'rsvg-pixbuf-loader', 'librsvg'),
    needs(
      'GNOME settings schemas',
      file('glib-2.0/schemas/org.gnome.desktop.interface.gschema.xml'),
      'gsettings-desktop-schemas',
    ),
    ...toolkits.flatMap((toolkit) => toolkit.requirements ?? []),
  ];
}

export function missingPackages(manager: PackageManager, toolkits: readonly ToolkitRequirements[]): string[] {
  const missing = requirements(toolkits).filter((requirement) => !requirement.isMet());
  return [...new Set(missing.flatMap((requirement) => requirement.packages[manager].split(' ')))];
}
