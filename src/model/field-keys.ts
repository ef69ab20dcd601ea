// The keys that edit a text field, and that its app is least likely to take for commands of its own.

export interface EditingKeys {
  selectAll: readonly string[];
  paste: string;
  /** Moves the caret to the end of the text. */
  end: string;
}

export interface FieldKeys {
  singleLine: EditingKeys;
  multiline: EditingKeys;
}

export const USUAL_EDITING_KEYS: EditingKeys = { selectAll: ['Control+A'], paste: 'Control+V', end: 'Control+End' };

export const USUAL_FIELD_KEYS: FieldKeys = { singleLine: USUAL_EDITING_KEYS, multiline: USUAL_EDITING_KEYS };
