// What the probe adds to the tree of Qt Widgets and Qt Quick.

import type { WidgetFacts } from '../../../probe/protocol.js';
import type { RawNode } from '../../raw-node.js';
import type { ProbeQuirks } from '../toolkit.js';

/** From Qt::CheckState. */
const CHECK_STATE = { partial: 1, checked: 2 };

/** These classes have a placeholder that their accessibles leave out, or give as their description. */
const FIELDS = ['QLineEdit', 'QTextEdit', 'QPlainTextEdit', 'QQuickTextField', 'QQuickTextArea'];

/** Qt calls every button that can be checked a check box, or if it excludes its siblings, a radio button. */
function applyRole(raw: RawNode, { is }: WidgetFacts): void {
  if (raw.role !== 'check_box') return;
  if (is.QAbstractButton && !is.QCheckBox && !is.QRadioButton) raw.role = 'toggle_button';
  if (is.QGroupBox) raw.otherRole = 'group';
  if (is.QQuickSwitch || is.QQuickSwitchDelegate) raw.otherRole = 'switch';
  if (is.QQuickButton) raw.otherRole = 'button';
}

function applyStates(raw: RawNode, { is, isEnabled, checkState }: WidgetFacts): void {
  let { states } = raw;
  if (isEnabled === false) states = states.with('enabled', false).with('sensitive', false);
  if (is.QAbstractSpinBox) {
    const isReadOnly = is.QAbstractSpinBox.readOnly === true;
    states = states.with('editable', !isReadOnly).with('readOnly', isReadOnly);
  }
  if (is.QQuickTextEdit) states = states.with('multiLine');
  if (is.QAction?.checkable === true) states = states.with('checkable');
  if (typeof checkState === 'number') {
    states = states
      .with('checkable')
      .with('checked', checkState === CHECK_STATE.checked)
      .with('indeterminate', checkState === CHECK_STATE.partial);
  }
  const box = is.QQuickCheckBox ?? is.QQuickCheckDelegate;
  if (box) states = states.with('indeterminate', box.checkState === 'PartiallyChecked');
  raw.states = states;
}

function textOf({ is }: WidgetFacts): string | undefined {
  // Rich text would be given with its markup.
  const text = is.QQuickText?.text;
  return typeof text === 'string' && !/<[a-z!/][^>]*>/i.test(text) ? text : undefined;
}

export const QT_PROBE: ProbeQuirks = {
  toolkit: 'qt',
  watches: {
    ...Object.fromEntries(FIELDS.map((name) => [name, ['placeholderText']])),
    QAbstractButton: [],
    QCheckBox: [],
    QRadioButton: [],
    QGroupBox: [],
    QAbstractSpinBox: ['readOnly'],
    QAction: ['checkable'],
    QQuickButton: [],
    QQuickSwitch: [],
    QQuickSwitchDelegate: [],
    QQuickCheckBox: ['checkState'],
    QQuickCheckDelegate: ['checkState'],
    QQuickTextEdit: [],
    QQuickText: ['text'],
  },
  apply(raw) {
    if (!raw.widget) return;
    applyRole(raw, raw.widget);
    applyStates(raw, raw.widget);
  },
  textOfUnlisted: textOf,
  placeholderOf({ is }) {
    const field = FIELDS.map((name) => is[name]).find(Boolean);
    return field && (String(field.placeholderText ?? '') || undefined);
  },
};
