import { expect, test } from '@playwright/test';
import { appWith, FakeApp } from './fakes/app.js';
import { PID } from './fakes/tree.js';
import { box, button, checkbox, dialog, field, label, widget, windowOf } from './fakes/widgets.js';
import { failureOf } from './support/outcomes.js';

const ok = (facts) => button('OK', facts);
const okIn = (app) => app.getByRole('button', { includeHidden: true });
const mainWith = (...widgets) => windowOf('Main', ...widgets);

test.describe('actionability', () => {
  const BLOCKS = 'the modal dialog "Sure?" blocks the window "Main"';
  const OBSTACLES = [
    ['element is not visible', mainWith(ok({ visible: false }))],
    ['element is not enabled', mainWith(ok({ enabled: false }))],
    ['element is too new to take a click', mainWith(ok({ clickDelay: 9000, placement: { since: 0 } }))],
    ['element is not stable', mainWith(ok({ placement: { since: 0, hasMoved: true } }))],
    ['text "Toast" lies over it and intercepts pointer events', mainWith(ok(), label('Toast', { box: box(0, 0) }))],
    ['an open popup intercepts input', { ...mainWith(ok()), hasGrab: true }],
    ['the window "Other" intercepts pointer events', mainWith(ok()), windowOf('Other')],
    [BLOCKS, mainWith(ok()), dialog('Sure?', true)],
    [
      `${BLOCKS}, as far as can be told; if it does not, pass { force: true }`,
      mainWith(ok()),
      dialog('Sure?', 'unknown'),
    ],
  ];

  for (const [obstacle, ...windows] of OBSTACLES)
    test(`should not click while ${obstacle}`, async () => {
      const app = new FakeApp(...windows);
      expect(await failureOf(okIn(app).click({ timeout: 30 }))).toEqual({
        code: 'timeout',
        inputDelivered: false,
        message: 'locator.click: Timeout 30ms exceeded.',
        log: [`waiting for ${okIn(app)}`, 'locator resolved to button "OK" in the window "Main"', obstacle],
      });
    });

  test('should name a file chooser that nobody has answered', async () => {
    const app = appWith(ok());
    app.ports.shell.choosers.push({ title: 'Open', isModal: true, pid: PID });
    expect((await failureOf(okIn(app).click())).log.slice(2)).toEqual([
      'the file chooser "Open" blocks the window "Main"',
      `the file chooser "Open" is not answered: call desktop.waitForEvent('filechooser') before the action that opens it`,
    ]);
  });

  test('should click as soon as the last obstacle has gone', async () => {
    const [target, question] = [ok({ enabled: false }), dialog('Sure?', true)];
    const app = new FakeApp(mainWith(target), question);
    app.after(300, () => Object.assign(target, { enabled: true }));
    app.after(700, () => app.remove(question));
    await okIn(app).click();
    expect([app.inputs, app.now]).toEqual([['left click on OK'], 700]);
  });

  test('should click beside a dialog that is not modal, and an element whose state is unknown', async () => {
    const app = new FakeApp(mainWith(ok({ enabled: 'unknown' })), { ...dialog('Find', false), box: box(400, 400) });
    await okIn(app).click();
    expect(app.inputs).toEqual(['left click on OK']);
  });
});

test.describe('click', () => {
  test('should aim at the middle of the part that shows, or at the position', async () => {
    const app = appWith(ok({ box: box(740, 100) }));
    await okIn(app).click();
    expect(app.ports.input.position).toEqual({ x: 770, y: 110 });
    await okIn(app).click({ position: { x: 3, y: 4 } });
    expect(app.ports.input.position).toEqual({ x: 743, y: 104 });
  });

  test('should pass on the button, the count and the modifiers', async () => {
    const app = appWith(ok());
    await okIn(app).click({ button: 'right', modifiers: ['Shift'] });
    await okIn(app).dblclick();
    expect(app.inputs).toEqual(['hold Shift', 'right click on OK', 'release Shift', 'left click ×2 on OK']);
  });

  test('should only move the pointer for a trial or a hover', async () => {
    const app = appWith(ok());
    await okIn(app).click({ trial: true });
    await okIn(app).hover();
    expect([app.inputs, app.ports.input.position]).toEqual([[], { x: 50, y: 10 }]);
  });

  test('should click whatever lies there with force', async () => {
    const app = appWith(ok({ enabled: false }), label('Toast', { box: box(0, 0) }));
    await okIn(app).click({ force: true });
    expect(app.inputs).toEqual(['left click on Toast']);
  });

  test('should follow an element that moves as the pointer reaches it, and click once', async () => {
    const target = ok();
    const app = appWith(target);
    app.ports.input.onMove = () => Object.assign(target, { box: box(200, 200) });
    await okIn(app).click();
    expect([app.inputs, app.ports.input.position]).toEqual([['left click on OK'], { x: 250, y: 210 }]);
  });

  test('should give the pointer to one call at a time', async () => {
    const app = appWith(button('One'), button('Two'));
    await Promise.all(['One', 'Two'].map((name) => app.getByRole('button', { name }).click()));
    expect(app.inputs).toEqual(['left click on One', 'left click on Two']);
  });

  test('should refuse an option with a wrong value before any input', async () => {
    expect(await failureOf(okIn(appWith(ok())).click({ button: 'back' }))).toEqual({
      code: 'invalid_argument',
      inputDelivered: false,
      message: `locator.click: "button" must be one of 'left', 'right', 'middle', not 'back'.`,
      log: [],
    });
  });
});

test.describe('check', () => {
  test('should click only if the state has to change', async () => {
    const app = appWith(checkbox('Wrap', { checked: 'mixed' }));
    const states = [];
    for (const checked of [true, true, false, false]) {
      await app.getByLabel('Wrap').setChecked(checked);
      states.push(`${await app.getByLabel('Wrap').isChecked()} after ${app.inputs.length}`);
    }
    expect(states).toEqual(['true after 1', 'true after 1', 'false after 2', 'false after 2']);
  });

  test('should wait for a late effect, also if the locator then no longer matches', async () => {
    const onClick = (self) => app.after(800, () => Object.assign(self, { checked: true }));
    const app = appWith(checkbox('Wrap', { onClick }));
    await app.getByRole('checkbox', { checked: false }).check();
    expect([app.inputs, app.now]).toEqual([['left click on Wrap'], 800]);
  });

  test('should fail after one click that has no effect', async () => {
    const app = appWith(checkbox('Wrap', { onClick: undefined }));
    expect(await failureOf(app.getByLabel('Wrap').check())).toMatchObject({
      code: 'no_effect',
      inputDelivered: true,
      message: 'locator.check: Clicking the checkbox did not change its state.',
    });
    expect(app.inputs).toEqual(['left click on Wrap']);
  });

  test('should fail if the box goes without having been seen checked', async () => {
    const app = appWith(checkbox('Wrap', { onClick: (self) => app.remove(self) }));
    expect(await failureOf(app.getByLabel('Wrap').check())).toMatchObject({
      code: 'no_effect',
      inputDelivered: true,
      message:
        'locator.check: The checkbox "Wrap" went away when it was clicked, and was never seen to be checked. Use click if that is meant.',
    });
  });

  test('should refuse to check a button or to uncheck a radio button', async () => {
    const app = appWith(ok(), widget('radio', { checked: true }));
    const refusal = (message) => ({ code: 'unsupported', inputDelivered: false, message });
    expect(await failureOf(okIn(app).check())).toMatchObject(
      refusal('locator.check: Not a checkbox, radio button or toggle: button "OK".'),
    );
    expect(await failureOf(app.getByRole('radio').uncheck())).toMatchObject(
      refusal('locator.uncheck: Cannot uncheck a radio button. Check another one of its group.'),
    );
  });
});

test.describe('fill', () => {
  async function fill(target, text) {
    const app = appWith(target);
    await app.getByRole('textbox').fill(text);
    return [target.value, ...app.inputs];
  }

  test('should type over the old text', async () => {
    expect(await fill(field('Name', 'old'), 'é😀')).toEqual(['é😀', 'press Control+A', 'type é', 'type 😀']);
  });

  test('should clear a field, and leave an empty one alone', async () => {
    expect(await fill(field('Name', 'old'), '')).toEqual(['', 'press Control+A', 'press Backspace']);
    expect(await fill(field('Name'), '')).toEqual(['']);
  });

  test('should paste a long text, and one that has a line break', async () => {
    for (const text of ['a'.repeat(65), 'a\nb'])
      expect(await fill(field('Notes', '', { multiline: true }), text)).toEqual([text, 'press Control+V']);
  });

  test('should accept a text that the field has only reformatted', async () => {
    const accept = (text) => text.replace(/^(\d\d)(\d)/, '$1-$2');
    expect(await fill(field('Code', '', { accept }), '123')).toEqual(['12-3', 'type 1', 'type 2', 'type 3']);
  });

  const ADVICE = 'If the app is meant to make something else of the keys, use pressSequentially.';
  const truncate = (text) => text.slice(0, 2);
  const FAILURES = [
    ['a button', ok(), 'unsupported', false, 'Cannot fill button "OK": it is not a text field.'],
    ['a read-only field', field('A', '', { editable: false }), 'timeout', false, 'Timeout 5000ms exceeded.'],
    [
      'a field that refuses the focus',
      field('A', '', { refusesFocus: true }),
      'no_effect',
      false,
      'The textbox "A" did not take the keyboard focus.',
    ],
    [
      'a field that cuts the text short',
      field('A', '', { accept: truncate }),
      'no_effect',
      true,
      `The textbox "A" holds 'xy' in place of 'xyz'. ${ADVICE}`,
    ],
    [
      'a field that ignores the keys',
      field('A', 'old', { accept: () => 'old' }),
      'no_effect',
      true,
      `The textbox "A" did not take the input, and still holds 'old' in place of 'xyz'. ${ADVICE}`,
    ],
    [
      'a password field that cuts the text short, without showing it',
      field('A', '', { password: true, accept: truncate }),
      'no_effect',
      true,
      `The textbox "A" holds 2 characters in place of 3 characters. ${ADVICE}`,
    ],
  ];

  for (const [subject, target, code, inputDelivered, message] of FAILURES)
    test(`should fail on ${subject}`, async () => {
      const failure = await failureOf(
        appWith({ ...target })
          .getByRole(target.role)
          .fill('xyz'),
      );
      expect(failure).toMatchObject({ code, inputDelivered, message: `locator.fill: ${message}` });
    });

  test('should refuse a line break for a single line', async () => {
    expect(await failureOf(fill(field('A'), 'a\nb'))).toMatchObject({
      code: 'invalid_argument',
      inputDelivered: false,
      message: `locator.fill: Cannot fill a single-line field with a line break or a tab. Use press('Enter') or press('Tab').`,
    });
  });

  test('should send no key to the field that the app has moved the focus to', async () => {
    const [first, second] = [field('First'), field('Second')];
    const app = appWith(first, second);
    app.ports.input.onInput = (line) => {
      if (line === 'type a') [first.focused, second.focused] = [false, true];
    };
    await app.getByLabel('First').fill('abc');
    expect([first.value, second.value]).toEqual(['abc', '']);
  });

  test('should keep a password out of later errors', async () => {
    const app = appWith(field('Pass', '', { password: true }));
    await app.getByLabel('Pass').fill('Wq7zebra');
    expect((await failureOf(app.getByText('Wq7zebra').click())).log[0]).toBe("waiting for getByText('•••')");
  });
});
