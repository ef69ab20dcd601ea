// A baseline that hands has written notices a change.
import { pythonApp } from '../support/fixture-app.js';
import { expect, test } from '../support/project.js';

const FORM = `total = label('Total 1.000'); share = add(Gtk.CheckButton(label='Share')); pay = button('Pay'); amount = field('Amount')
exec(os.environ['CHANGE'])`;

const CHANGES = {
  nothing: '',
  comma: `total.set_text('Total 1,000')`,
  pink: 'window.override_background_color(0, Gdk.RGBA(1, 0.9, 0.9, 1))',
  ticked: 'share.set_active(True)',
  disabled: 'pay.set_sensitive(False)',
  filled: `amount.set_text('999')`,
  added: `label('Error')`,
  unnamed: `amount.get_accessible().set_name('')`,
};

test('should notice each change of the picture or the tree, and leave a partial snapshot partial', async ({
  project,
}) => {
  const { command, args } = pythonApp('sketch.py', 'gtk3', FORM);
  project.write({
    'form.spec.ts': `import { expect, test } from 'hands';
      for (const [title, CHANGE] of Object.entries(${JSON.stringify(CHANGES)})) test(title, async ({ desktop }) => {
        const app = await desktop.launch('${command}', { args: ${JSON.stringify(args)}, env: { CHANGE } });
        const verdict = (check) => check.then(() => 'same', (error) => /different|Received/.test(error.message) ? 'other' : error.message);
        const timeout = CHANGE ? 300 : 5000;
        console.log('verdict', title,
          await verdict(expect(app).toHaveScreenshot('form.png', { timeout })),
          await verdict(expect(app).toMatchAriaSnapshot({ name: 'form.aria.yml', timeout })),
          await verdict(expect(app).toMatchAriaSnapshot('- checkbox "Share"\\n- button', { timeout })));
      });`,
  });
  await project.hands(['test', '--grep=nothing']);
  expect(project.read('form.spec.ts-snapshots/form.aria.yml')).toMatch(/^- \/match: exact\n- window "Sketch":/);
  const { output } = await project.hands(['test']);
  expect(output.match(/(?<=^verdict ).*/gm)).toEqual([
    'nothing same same same',
    'comma other other same',
    'pink other same same',
    'ticked other other same',
    'disabled other other same',
    'filled other other same',
    'added other other same',
    'unnamed same other same',
  ]);
});

/** Writes a baseline of the sketch with the first change, and compares each with it. */
async function compareOutlines(project, toolkit, code, changes) {
  const { command, args } = pythonApp('sketch.py', toolkit, code);
  project.write({
    'notes.spec.ts': `import { expect, test } from 'hands';
      for (const [index, CHANGE] of ${JSON.stringify(changes)}.entries()) test('change ' + index, async ({ desktop }) => {
        const app = await desktop.launch('${command}', { args: ${JSON.stringify(args)}, env: { CHANGE } });
        const check = expect(app).toMatchAriaSnapshot({ name: 'notes.aria.yml', timeout: CHANGE ? 300 : 5000 });
        console.log('verdict', await check.then(() => 'same', (error) => /Received/.test(error.message) ? 'other' : error.message));
      });`,
  });
  await project.hands(['test', '--grep=change 0']);
  const baseline = project.read('notes.spec.ts-snapshots/notes.aria.yml');
  const { output } = await project.hands(['test']);
  return { baseline, verdicts: output.match(/(?<=^verdict ).*/gm) };
}

test('should notice a change of white space in a field, and a field that has become read-only', async ({ project }) => {
  const code = `values = ['one\\n\\ttwo ', '/a\\nb/', ' ', 'x  y']; locked = False
exec(os.environ['CHANGE'])
for value in values: add(QPlainTextEdit(value, readOnly=locked), 'Notes')
field('Code', readOnly=True)`;
  const changes = ['', "values[0] = 'one two '", "values[2] = ''", "values[3] = 'x y'", 'locked = True'];
  const { baseline, verdicts } = await compareOutlines(project, 'qt6', code, changes);
  expect(baseline).toContain('- textbox "Notes": "one\\n\\ttwo "');
  expect(baseline).toContain('- textbox "Code" [readonly]');
  expect(verdicts).toEqual(['same', 'other', 'other', 'other', 'other']);
});

test('should notice a change of a placeholder, and a field that has become invalid', async ({ project }) => {
  const code = `hint = 'Full name'; value = ' Ann'; is_wrong = False
exec(os.environ['CHANGE'])
field('Name', placeholder_text=hint, text=value); field('City', placeholder_text='/town/')
if is_wrong: column.get_first_child().update_state([Gtk.AccessibleState.INVALID], [1])`;
  const changes = ['', "hint = 'First name'", "hint = ''", "value = 'Ann'", 'is_wrong = True'];
  const { baseline, verdicts } = await compareOutlines(project, 'gtk4', code, changes);
  expect(baseline).toContain('- /placeholder: Full name');
  expect(verdicts).toEqual(['same', 'other', 'other', 'other', 'other']);
});

test('should notice a change of the limits of a range', async ({ project }) => {
  const code = `low = 0; high = 10
exec(os.environ['CHANGE'])
add(QSlider(minimum=low, maximum=high, value=5), 'Volume')`;
  const { baseline, verdicts } = await compareOutlines(project, 'qt6', code, ['', 'high = 20', 'low = -5']);
  expect(baseline).toContain('- slider "Volume" [max=10]: 5');
  expect(verdicts).toEqual(['same', 'other', 'other']);
});
