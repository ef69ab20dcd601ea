// `hands codegen` and `hands inspect`: a person uses an app, until it closes or they end the command.

import { basename, resolve } from 'node:path';
import { messageOf } from '../base/errors.js';
import { becomesTrue } from '../base/poll.js';
import type { Step } from '../codegen/script.js';
import { originOf, printBody, printSpec } from '../codegen/spec.js';
import { APP_VARIABLE, launchStatement } from '../codegen/statements.js';
import { App } from '../desktop/app.js';
import { Desktop } from '../desktop/desktop.js';
import { hasDisplay } from '../desktop/headed-viewer.js';
import { Inspector } from '../inspector/inspector.js';
import { RecordedApps } from '../recorder/recorded-apps.js';
import { Recorder } from '../recorder/recorder.js';
import { SpecFile } from '../recorder/spec-file.js';
import { openDesktop } from '../start.js';
import { type DesktopFlags, optionsFrom } from './desktop-flags.js';

export interface CodegenFlags extends DesktopFlags {
  output?: string;
  inspector?: boolean;
  headless?: boolean;
  x11?: boolean;
  embedded?: boolean;
}

export async function codegenCommand(
  [command = '', ...args]: string[],
  flags: CodegenFlags,
  records: boolean,
): Promise<void> {
  const { output, inspector: hasInspector = true, headless = !hasDisplay() } = flags;
  if (headless && !hasInspector)
    throw new Error('With no window and no inspector, there would be nothing to use the app in.');
  const options = optionsFrom(flags);
  const name = basename(command);
  const labels = { status: `${records ? 'Recording' : 'Inspecting'} ${name}`, resume: 'Finish' };
  const desktop = await openDesktop({ ...options, headless, workspace: flags.workspace }, { title: name, labels });
  const backend = Desktop.backendOf(desktop);
  const client = backend.seat;
  let isEnded = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => {
      isEnded = true;
      backend.ports.calls.expire('It was ended.');
    });
  let inspector: Inspector | undefined;
  let ending = `Finished. The spec is ${output === undefined ? 'in the terminal' : `in ${output}`}.`;
  try {
    const launch = { args: args.length > 0 ? args : undefined, x11: flags.x11, embedded: flags.embedded };
    const start = performance.now();
    const app = App.processOf(await desktop.launch(command, launch));
    const launchStep: Step = {
      kind: 'support',
      statements: [launchStatement(APP_VARIABLE, command, launch)],
      duration: performance.now() - start,
      declares: { variable: 'app', command },
    };
    const file = output === undefined ? undefined : new SpecFile(resolve(output));
    const processes = Desktop.processesOf(desktop);
    const apps = new RecordedApps(backend.ports, processes, (each) => (each === app ? 'app' : undefined));
    const recorder = new Recorder(backend, apps, file?.keepImage);
    const { steps } = recorder.transcript;
    const title = `uses ${name}`;
    const spec = (): string => printSpec(printBody([launchStep, ...steps.all], originOf(backend)), title, options);
    await (records ? recorder.start() : client.request('control', { person: true }));
    // Before the file is touched, since its port may be in use.
    const recording = { recorder, apps, launchStep, title, options, output };
    if (hasInspector) inspector = await new Inspector(backend, processes, recording).open();
    file?.write(spec());
    if (file?.backup) console.error(`hands: what was in ${output} is now in ${file.backup}`);
    let printed = 0;
    recorder.on('change', () => {
      const fresh = steps.script.steps.filter(({ number }) => number > printed);
      for (const line of printBody(fresh, originOf(backend)).lines.flat()) console.error(`  ${line}`);
      printed = Math.max(printed, ...fresh.map(({ number }) => number));
      try {
        file?.write(spec());
      } catch {
        // The last write reports it, once the terminal has the whole spec.
      }
    });
    console.error(`hands: ${labels.status}. Close it, or press Ctrl-C, to finish.`);
    await becomesTrue(
      backend.ports.changes,
      Number.POSITIVE_INFINITY,
      () => isEnded || app.hasEnded || !client.takeover || client.failure !== undefined,
    );
    const wasRecording = recorder.isRecording;
    await recorder.stop();
    await app.waitForPendingCrash();
    const exitCode = wasRecording && app.hasEnded && !client.failure ? app.outcome?.code : undefined;
    if (typeof exitCode === 'number') await recorder.edit(() => steps.noteExit(app, exitCode));
    app.isExitExpected = typeof exitCode === 'number';
    if (records || steps.all.length > 0) process.stdout.write(spec());
    else ending = 'Finished.';
    file?.write(spec());
    if (app.crash && !app.isExitExpected) ending = `The app has crashed. ${ending}`;
  } catch (error) {
    ending = messageOf(error);
    throw error;
  } finally {
    await inspector?.finish(ending);
    await desktop.close();
  }
}
