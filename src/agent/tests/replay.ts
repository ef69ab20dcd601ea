// Runs an exported spec in a new desktop, as it is and then without its main step.

import { randomUUID } from 'node:crypto';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { saveFile } from '../../base/files.js';
import { defaultConfigFile } from '../../base/package.js';
import type { Step } from '../../codegen/script.js';
import { BASELINE_NOTE, REPLAY_VARIABLES } from '../../debugging/variables.js';
import { encodePng } from '../../model/image/png.js';
import type { Agent } from '../agent.js';
import { filterFor, type RunReport, runTests } from './runner.js';

export interface Replayed extends RunReport {
  /** The project's config does not take in the file, so it ran without that config. */
  isOutsideConfig: boolean;
}

export class Replay {
  readonly #folder: string;

  constructor(
    private readonly agent: Agent,
    private readonly steps: readonly Step[],
  ) {
    this.#folder = join(agent.backend.session.scratch, `replay-${randomUUID()}`);
  }

  /** Its screenshots are compared with what the agent saw. If it passes, those become its baselines. */
  async run(path: string, passwords: NodeJS.ProcessEnv): Promise<Replayed> {
    const report = await this.#run(path, passwords);
    const notes = report.hasPassed ? report.tests.flatMap(({ annotations }) => annotations) : [];
    for (const { description = '' } of notes.filter(({ type }) => type === BASELINE_NOTE)) {
      const [name, baseline]: [string, string] = JSON.parse(description);
      await mkdir(dirname(baseline), { recursive: true });
      await copyFile(join(this.#folder, name), baseline);
    }
    return report;
  }

  /** The variant has to lie beside the spec, for its imports and the config to apply. */
  async runVariant(path: string, source: string, passwords: NodeJS.ProcessEnv): Promise<Replayed> {
    const variant = path.replace(/(?=\.(spec|test)\.\w+$)/, `-variant-${process.pid}`);
    await writeFile(variant, source, { flag: 'wx' });
    this.agent.backend.session.adopt(variant);
    return this.#run(variant, passwords).finally(() => rm(variant, { force: true }));
  }

  async #run(path: string, passwords: NodeJS.ProcessEnv): Promise<Replayed> {
    await mkdir(this.#folder, { recursive: true });
    for (const { baseline } of this.steps)
      if (baseline) await saveFile(join(this.#folder, baseline.name), encodePng(baseline.image));
    // The runner empties its output folder, and the usual one has the results of the user's last run.
    const args = ['--retries=0', '--workers=1', `--output=${this.agent.path('reports/agent/replay')}`, filterFor(path)];
    const env = { ...passwords, [REPLAY_VARIABLES.baselines]: this.#folder };
    const report = await runTests(this.agent, args, env);
    this.agent.throwIfCancelled();
    if (report.tests.length > 0 || !report.hasPassed) return { ...report, isOutsideConfig: false };
    const alone = await runTests(this.agent, ['--config', defaultConfigFile, ...args], {
      ...env,
      [REPLAY_VARIABLES.spec]: path,
    });
    this.agent.throwIfCancelled();
    return { ...alone, isOutsideConfig: true };
  }
}
