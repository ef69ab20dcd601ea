/** The limits within which a screenshot may differ from its baseline. */
export interface Tolerance {
  /**
   * How much two colours may differ and still count as the same, from 0 to 1. The default is 0.01. If you set it,
   * pixels that look like anti-aliasing are ignored too.
   */
  threshold?: number;
  /** The number of pixels that may differ. By default none may. */
  maxDiffPixels?: number;
  /** The share of the pixels that may differ, from 0 to 1. If you also give `maxDiffPixels`, both limits apply. */
  maxDiffPixelRatio?: number;
}
