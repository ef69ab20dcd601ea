// The keys that edit a text field, and that its app is least likely to take for commands of its own.

export interface EditingKeys {
  selectAll: readonly string[];
  paste: string;
}

export interface FieldKeys {
  singleLine: EditingKeys;
  multiline: EditingKeys;
}

const USUAL: EditingKeys = { selectAll: ['Control+A'], paste: 'Control+V' };

export const USUAL_FIELD_KEYS: FieldKeys = { singleLine: USUAL, multiline: USUAL };
