import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { validateValues } from '../base/validate.js';
import { takesEffect } from '../engine/effect.js';
import { modalObstacle, waitForUnblocked } from '../engine/modality.js';
import type { Target } from '../engine/target.js';
import { describeNode } from '../model/describe-node.js';

/** Qt Quick lists SetFocus before these. */
const USUAL_ACTION = /^(click|press|activate|toggle)$/i;

/** To focus a button would pass for a click on it. */
function usualAction(names: string[]): number {
  const usual = names.findIndex((each) => USUAL_ACTION.test(each));
  return usual < 0 ? names.findIndex((each) => each !== 'SetFocus') : usual;
}

/** Asks the app to do what a screen reader would ask of it. No input is sent. */
export async function performAction(target: Target, progress: Progress, name: string | undefined): Promise<void> {
  if (name !== undefined) validateValues({ action: name });
  const { ports } = target.scope;
  const node = await waitForUnblocked(target, progress, {
    obstacle: (each, view) => (each.enabled !== false ? modalObstacle(ports, each, view) : 'element is not enabled'),
  });
  const names = (await node.driver.actions()) ?? [];
  const index =
    name === undefined ? usualAction(names) : names.findIndex((each) => each.toLowerCase() === name.toLowerCase());
  if (names.length === 0)
    throw new HandsError('unsupported', `The ${describeNode(node)} has no accessibility actions. Use click or press.`);
  if (index < 0)
    throw new HandsError(
      'not_found',
      `The ${describeNode(node)} has no action ${name === undefined ? 'that stands for a click' : `"${name}"`}. It has: ${names.join(', ')}.`,
    );
  progress.throwIfAborted();
  const paints = ports.activity.paints;
  progress.log(`performing the action "${names[index]}"`);
  await ports.input.sendCommand(node.window.pid, async () => {
    if (!(await node.driver.doAction(index)))
      throw new HandsError('no_effect', `The app refused the action "${names[index]}" of ${describeNode(node)}.`);
  });
  if (
    node.driver.conventions.mayIgnoreActions &&
    !(await takesEffect(ports, progress, async () => ports.activity.paints > paints))
  ) {
    throw new HandsError(
      'no_effect',
      `Nothing came of the action "${names[index]}", which this toolkit often ignores. Use click.`,
    );
  }
}
