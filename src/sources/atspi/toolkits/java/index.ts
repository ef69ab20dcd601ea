// Swing and AWT, through the Java ATK wrapper. JavaFX has no tree.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../../../base/programs.js';
import { libraryFolders, needs } from '../../../../setup/requirements.js';
import type { ToolkitModule } from '../module.js';
import { swing } from './quirks.js';

const JVMS = '/usr/lib/jvm';

/** As Debian and Arch install it, and as Fedora does. */
const WRAPPER_JARS = ['/usr/share/java/java-atk-wrapper.jar', '/usr/lib64/java-atk-wrapper/java-atk-wrapper.jar'];

/** Undefined unless it is installed with xprop, which it runs as it starts. */
function findWrapper(): { jar: string; folder: string } | undefined {
  const jar = WRAPPER_JARS.find(existsSync);
  const folders = jar ? ['jni', 'java-atk-wrapper', ''].flatMap(libraryFolders) : [];
  const folder = folders.find((each) => existsSync(join(each, 'libatk-wrapper.so')));
  return jar && folder && findProgram('xprop') ? { jar, folder } : undefined;
}

function hasGraphicalJava(): boolean {
  return existsSync(JVMS) && readdirSync(JVMS).some((name) => existsSync(join(JVMS, name, 'lib/libawt_xawt.so')));
}

const WRAPPER = needs(
  'ATK wrapper, if Java is installed',
  () => findWrapper() !== undefined,
  'libatk-wrapper-java-jni x11-utils',
  'java-atk-wrapper xprop',
  'java-atk-wrapper-common xorg-xprop',
);

function optionsFor({ home, temporary }: { home: string; temporary: string }): string {
  const wrapper = findWrapper();
  const options = [
    // Java takes the first from the user database and has a constant for the second, whatever the variables say.
    `"-Duser.home=${home}"`,
    `"-Djava.io.tmpdir=${temporary}"`,
    // The boot path serves an app whatever its own class path is, and a JVM that the distribution has not built.
    ...(wrapper
      ? [
          `-Xbootclasspath/a:${wrapper.jar}`,
          `-Dsun.boot.library.path=${wrapper.folder}`,
          '-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper',
        ]
      : []),
    process.env.JAVA_TOOL_OPTIONS ?? '',
  ];
  return options.join(' ').trim();
}

export const javaModule: ToolkitModule = {
  detect: ({ name }, base) => (name === 'j2se-access-bridge' ? swing({ ...base, name: 'Swing' }) : undefined),
  environment: {
    variables: (_, folders) => ({
      JAVA_TOOL_OPTIONS: optionsFor(folders),
      // AWT would wait for a window manager to put each window into a frame, and leave it unpainted until then.
      _JAVA_AWT_WM_NONREPARENTING: '1',
    }),
  },
  requirements: [{ ...WRAPPER, isMet: () => WRAPPER.isMet() || !hasGraphicalJava() }],
  treeNeeds: { libraries: ['libawt_xawt'], requirement: WRAPPER },
  bridge: { libraries: ['libatk-wrapper'] },
  adviseOnFailedStart: (stderr) =>
    stderr.includes('org.GNOME.Accessibility.AtkWrapper')
      ? "Its Java runtime cannot load the ATK wrapper. To drive it by its pixels, pass { env: { _JAVA_OPTIONS: '-Djavax.accessibility.assistive_technologies=' } }."
      : undefined,
};
