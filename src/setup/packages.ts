import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { HandsError } from '../base/errors.js';
import { findProgram } from '../base/programs.js';

export type PackageManager = 'apt' | 'dnf' | 'pacman';

const INSTALL_COMMANDS: Record<PackageManager, string> = {
  apt: 'apt-get install --no-install-recommends',
  dnf: 'dnf install',
  pacman: 'pacman -S --needed',
};

export function osRelease(): NodeJS.Dict<string> {
  return parseEnv(readFileSync('/etc/os-release', 'utf8')) as NodeJS.Dict<string>;
}

export function packageManager(): PackageManager | undefined {
  if (findProgram('apt-get')) return 'apt';
  return (['dnf', 'pacman'] as const).find((name) => findProgram(name));
}

function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** What a person would type to install the packages. With no known manager, they are Debian's names. */
export function installAdvice(packages: string[]): string {
  const manager = packageManager();
  if (!manager) return `install what Debian calls ${packages.join(' ')}`;
  return `${isRoot() ? '' : 'sudo '}${INSTALL_COMMANDS[manager]} ${packages.join(' ')}`;
}

/** Fedora's name is Debian's unless it is given, and Arch's is Fedora's. */
export type PackageNames = { apt: string; dnf?: string; pacman?: string };

/** The error of a feature whose package `hands install` leaves out. */
export function missingPackage(feature: string, what: string, { apt, dnf = apt, pacman = dnf }: PackageNames): Error {
  const advice = installAdvice([{ apt, dnf, pacman }[packageManager() ?? 'apt']]);
  return new HandsError('unsupported', `${feature} needs ${what}, which is not installed. To get it: ${advice}`);
}

export function requireProgram(name: string, feature: string, packages: PackageNames): string {
  const program = findProgram(name);
  if (!program) throw missingPackage(feature, name, packages);
  return program;
}

export function installWithApt(packages: string[]): void {
  if (!isRoot() && !findProgram('sudo')) {
    throw new Error(
      `Installing system packages needs root, and there is no sudo. As root, run:\n  ${INSTALL_COMMANDS.apt} ${packages.join(' ')}`,
    );
  }
  console.log(`Installing${isRoot() ? '' : ' with sudo'}: ${packages.join(' ')}`);
  const aptGet = (...args: string[]): boolean => {
    const argv = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-q', '-o', 'DPkg::Lock::Timeout=120', ...args];
    const [command = '', ...rest] = isRoot() ? argv : ['sudo', ...argv];
    return spawnSync(command, rest, { stdio: 'inherit' }).status === 0;
  };
  // One broken third-party source fails the update, and need not stop the install.
  aptGet('update');
  if (!aptGet('install', '-y', '--no-install-recommends', ...packages)) {
    throw new Error(`apt-get could not install the packages. To try by hand:\n  ${installAdvice(packages)}`);
  }
}
