// scripts/list-matchers.js writes this file at each build.

export * from './to-be-attached.js';
export * from './to-be-checked.js';
export * from './to-be-disabled.js';
export * from './to-be-editable.js';
export * from './to-be-empty.js';
export * from './to-be-enabled.js';
export * from './to-be-focused.js';
export * from './to-be-hidden.js';
export * from './to-be-in-viewport.js';
export * from './to-be-visible.js';
export * from './to-contain-text.js';
export * from './to-have-accessible-description.js';
export * from './to-have-accessible-name.js';
export * from './to-have-attribute.js';
export * from './to-have-count.js';
export * from './to-have-role.js';
export * from './to-have-text.js';
export * from './to-have-title.js';
export * from './to-have-value.js';
export * from './to-have-values.js';
