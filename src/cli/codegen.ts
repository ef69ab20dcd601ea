// `hands codegen` and `hands inspect`: a person uses an app, until it closes or they end the command.

import { basename, resolve } from 'node:path';
import { becomesTrue } from '../base/poll.js';
import { Script } from '../codegen/script.js';
import { APP_VARIABLE, launchStatement } from '../codegen/statements.js';
import { App } from '../desktop/app.js';
import { Desktop } from '../desktop/desktop.js';
import { hasDisplay } from '../desktop/headed-viewer.js';
import { Inspector } from '../inspector/inspector.js';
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
  const { output, inspector = true, headless = !hasDisplay() } = flags;
  if (headless && !inspector)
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
  try {
    const launch = { args: args.length > 0 ? args : undefined, x11: flags.x11, embedded: flags.embedded };
    const app = App.processOf(await desktop.launch(command, launch));
    const file = output === undefined ? undefined : new SpecFile(resolve(output));
    const recorder = new Recorder(app, client, file?.keepImage);
    const { transcript } = recorder;
    const spec = (): string => {
      const script = new Script(options);
      script.add(launchStatement(APP_VARIABLE, command, launch), ...transcript.lines);
      return script.render(`uses ${name}`, desktop.home).source;
    };
    let printed = 0;
    file?.write(spec());
    if (file?.backup) console.error(`hands: what was in ${output} is now in ${file.backup}`);
    recorder.on('change', () => {
      for (const line of transcript.final.slice(printed)) console.error(`  ${line}`);
      printed = transcript.final.length;
      try {
        file?.write(spec());
      } catch {
        // The last write reports it, once the terminal has the whole spec.
      }
    });
    await (records ? recorder.start() : client.request('control', { person: true }));
    if (inspector) await new Inspector(backend, [app], { recording: { recorder, spec } }).open();
    console.error(`hands: ${labels.status}. Close it, or press Ctrl-C, to finish.`);
    await becomesTrue(
      backend.ports.changes,
      Number.POSITIVE_INFINITY,
      () => isEnded || app.hasEnded || !client.takeover || client.failure !== undefined,
    );
    const wasRecording = recorder.isRecording;
    await recorder.stop();
    await app.waitForPendingCrash();
    if (wasRecording && app.hasEnded && !app.crash && !client.failure) transcript.noteExit();
    if (records || transcript.lines.length > 0) process.stdout.write(spec());
    file?.write(spec());
  } finally {
    await desktop.close();
  }
}
