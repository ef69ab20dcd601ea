export const AUDIT_RULES = ['unnamed-control', 'unlabelled-field', 'unreachable-control', 'low-contrast'] as const;

/** The name of a rule that `toPassAccessibilityAudit` checks. See docs/snapshots.md#audit-rules. */
export type AuditRule = (typeof AUDIT_RULES)[number];
