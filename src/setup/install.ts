import { build, isUsable } from './native/build.js';
import { installAdvice, installWithApt, packageManager } from './packages.js';
import { missingPackages, type ToolkitRequirements } from './requirements.js';

/** Installs the missing system packages once `confirm` agrees, and builds the native parts. Says what it does. */
export async function install(
  toolkits: readonly ToolkitRequirements[],
  confirm: (packages: string[]) => Promise<boolean>,
): Promise<void> {
  const manager = packageManager();
  const packages = missingPackages(manager ?? 'apt', toolkits);
  if (packages.length > 0) {
    if (manager !== 'apt' || !(await confirm(packages))) {
      throw new Error(
        `System packages are missing. To install them:\n  ${installAdvice(packages)}\nThen run this again.`,
      );
    }
    installWithApt(packages);
  }
  if (!isUsable()) build();
}

/** After `npm ci`, or an upgrade of hands or of the system. Where packages are missing, starting a seat says so. */
export function buildIfStale(): void {
  // The build needs no toolkit's packages.
  if (!isUsable() && missingPackages(packageManager() ?? 'apt', []).length === 0) build();
}
