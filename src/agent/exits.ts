// Writes into the spec how an app has ended by itself.

import { appsOf, type Script } from '../codegen/script.js';
import { awaited } from '../codegen/statements.js';
import { appVariable, methodCode } from '../model/code.js';
import type { OpenApp } from './open-app.js';

/** Does nothing while the app runs, and nothing a second time. A crash by a signal is left to fail the spec. */
export function recordExit(script: Script, app: OpenApp): void {
  const { process } = app;
  if (app.isEndRecorded || !process.hasEnded) return;
  app.isEndRecorded = true;
  const variable = appVariable(app.id);
  const code = process.outcome?.code;
  const last = script.steps.findLast((step) => step.kind !== 'assertion' && appsOf(step).includes(app.id));
  if (typeof code === 'number') script.addExit(variable, code, last);
  else if (process.isAttached)
    script.add({ kind: 'support', statements: [awaited(methodCode(variable, 'waitForExit'))] });
}
