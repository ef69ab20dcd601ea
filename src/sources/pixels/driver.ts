import { BaseDriver, type Limits } from '../../model/base-driver.js';

const LIMITS: Limits = {
  position: null,
  states: (subject) => `The ${subject} was found by its pixels, which do not tell`,
  focus: (subject) =>
    `The ${subject} was found by its pixels, so its focus cannot be checked. Click it, and then use press or pressSequentially on its window.`,
  selection: null,
};

/** Of what OCR or image search has found. All that it can tell is whether the same pixels still show. */
export class PixelDriver extends BaseDriver {
  readonly source = 'pixels';
  readonly key = undefined;
  readonly isWidget = false;
  protected readonly limits = LIMITS;

  constructor(private readonly stillShows: () => Promise<boolean>) {
    super();
  }

  override isUnchanged(): Promise<boolean> {
    return this.stillShows();
  }
}
