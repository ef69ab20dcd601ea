// What the probe adds to the tree of Qt Widgets and Qt Quick.

import type { WidgetFacts } from '../../../probe/protocol.js';
import type { RawNode } from '../../raw-node.js';
import type { ProbeQuirks } from '../toolkit.js';
import { shownText } from './names.js';

/** From Qt::CheckState. */
const CHECK_STATE = { partial: 1, checked: 2 };

/** These classes have a placeholder that their accessibles leave out, or give as their description. */
const FIELDS = ['QLineEdit', 'QTextEdit', 'QPlainTextEdit', 'QQuickTextField', 'QQuickTextArea'];

/** Qt calls every button that can be checked a check box, or if it excludes its siblings, a radio button. */
function applyRole(raw: RawNode, { is }: WidgetFacts): void {
  if (is.QQuickSplitView) raw.role = 'split_pane';
  if (is.QQuickSwitch || is.QQuickSwitchDelegate) raw.otherRole = 'switch';
  if (raw.role !== 'check_box') return;
  if (is.QAbstractButton && !is.QCheckBox && !is.QRadioButton) raw.role = 'toggle_button';
  if (is.QGroupBox) raw.otherRole = 'group';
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
  // Some delegates are plain items of a list to Qt.
  if (is.QQuickAbstractButton?.checkable === true && raw.role === 'list_item')
    states = states.with('checkable').with('checked', is.QQuickAbstractButton.checked === true);
  const box = is.QQuickCheckBox ?? is.QQuickCheckDelegate;
  if (box) states = states.with('indeterminate', box.checkState === 'PartiallyChecked');
  raw.states = states;
}

function textOf({ is }: WidgetFacts): string | undefined {
  const { text, textFormat } = is.QQuickText ?? {};
  return typeof text === 'string' ? shownText(text, textFormat) : undefined;
}

export const QT_PROBE: ProbeQuirks = {
  toolkit: 'qt',
  watches: {
    ...Object.fromEntries(FIELDS.map((name) => [name, ['placeholderText']])),
    QAbstractButton: [],
    QCheckBox: [],
    QRadioButton: [],
    QGroupBox: [],
    QSplashScreen: [],
    QAbstractSpinBox: ['readOnly'],
    QAction: ['checkable'],
    QQuickButton: [],
    QQuickSwitch: [],
    QQuickSwitchDelegate: [],
    QQuickCheckBox: ['checkState'],
    QQuickCheckDelegate: ['checkState'],
    QQuickTextEdit: [],
    QQuickText: ['text', 'textFormat'],
    QQuickAbstractButton: ['text', 'checkable', 'checked'],
    QQuickSplitView: [],
    QQuickPage: [],
    QQuickComboBox: ['displayText'],
    QDateTimeEdit: ['displayFormat'],
  },
  apply(raw) {
    if (!raw.widget) return;
    applyRole(raw, raw.widget);
    applyStates(raw, raw.widget);
    raw.isNamedByChoice = raw.widget.is.QQuickComboBox?.displayText === raw.name || undefined;
    const format = raw.widget.is.QDateTimeEdit?.displayFormat;
    if (typeof format === 'string') raw.dateFormat = format;
  },
  textOfUnlisted: textOf,
  placeholderOf({ is }) {
    const field = FIELDS.map((name) => is[name]).find(Boolean);
    return field && (String(field.placeholderText ?? '') || undefined);
  },
};
