import type { Conventions, Driver, Feature, Field, PageHit, RangeValue, Source } from './driver.js';
import { USUAL_FIELD_KEYS } from './field-keys.js';
import type { Box, Point } from './geometry.js';

export const USUAL_CONVENTIONS: Conventions = {
  expandKeys: ['+', '-'],
  fieldKeys: USUAL_FIELD_KEYS,
  focusBy: 'Control+Tab',
  mayIgnoreActions: false,
  tableFormat: 'text/html',
};

/** For each feature, the message for an element that lacks it, or null if the source has it. */
export type Limits = Record<Feature, ((subject: string) => string) | null>;

export const NO_LIMITS: Limits = { position: null, states: null, focus: null, selection: null };

/** A driver that reports nothing. The driver of a source overrides what its source can answer. */
export abstract class BaseDriver implements Driver {
  abstract readonly source: Source;
  abstract readonly key: string | undefined;
  abstract readonly isWidget: boolean;
  protected abstract readonly limits: Limits;

  get conventions(): Conventions {
    return USUAL_CONVENTIONS;
  }

  whyLacks(feature: Feature, subject: string): string | undefined {
    return this.limits[feature]?.(subject);
  }

  async isUnchanged(_deep: boolean): Promise<boolean> {
    return true;
  }

  async isFocused(): Promise<boolean> {
    return false;
  }

  async requestFocus(): Promise<boolean> {
    return false;
  }

  async readField(): Promise<Field | undefined> {
    return undefined;
  }

  async readRange(): Promise<RangeValue | undefined> {
    return undefined;
  }

  async readChecked(): Promise<boolean | 'mixed' | undefined> {
    return undefined;
  }

  announcedChecked(_since: number): boolean | undefined {
    return undefined;
  }

  async setCaret(_index: number): Promise<void> {
    return undefined;
  }

  async locate(): Promise<Point | undefined> {
    return undefined;
  }

  async locateText(_index: number): Promise<Box | undefined> {
    return undefined;
  }

  async hitTest(_point: Point): Promise<PageHit[]> {
    return [];
  }

  async readAttributes(): Promise<Record<string, string> | undefined> {
    return undefined;
  }

  async readGroup(): Promise<string | undefined> {
    return undefined;
  }

  async countSelected(): Promise<{ rows?: number; children?: number }> {
    return {};
  }

  async readPlace(): Promise<[row: number, column: number] | undefined> {
    return undefined;
  }

  async readFormulaStart(): Promise<string | undefined> {
    return undefined;
  }

  async readShortcut(): Promise<string | undefined> {
    return undefined;
  }

  async actions(): Promise<string[]> {
    return [];
  }

  async doAction(_index: number): Promise<boolean> {
    return false;
  }
}
