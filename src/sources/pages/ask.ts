// Puts one question to several frames, any of which may hang.

import { withTimeLimit } from '../../base/clock.js';
import { type PageFrame, type Question, sourceOfQuestion } from './questions.js';

export const QUESTION_TIMEOUT = 4000;

export interface Answers<T> {
  answers: T[];
  /** Those that have answered. */
  frames: PageFrame[];
  /** There is a way into the pages, and each frame has answered. */
  isWhole: boolean;
  /** A frame hangs, or shows a dialog. */
  isLate: boolean;
}

/** `frames` is undefined if there is no way into the pages. */
export async function askEach<A, T>(
  frames: PageFrame[] | undefined,
  selector: string,
  question: Question<A, T>,
  argument: A,
): Promise<Answers<T>> {
  const source = sourceOfQuestion(selector, question, argument);
  const answers = new Map<PageFrame, T>();
  const ask = async (frame: PageFrame): Promise<unknown> => answers.set(frame, (await frame.evaluate(source)) as T);
  const settled = await withTimeLimit(QUESTION_TIMEOUT, Promise.allSettled(frames?.map(ask) ?? []));
  const isWhole = answers.size === frames?.length;
  return { answers: [...answers.values()], frames: [...answers.keys()], isWhole, isLate: !settled };
}
