import { pythonApp } from '../support/fixture-app.js';
import { expect, test } from '../support/mcp.js';

const LIST = `rows = Gtk.ListBox(selection_mode=Gtk.SelectionMode.MULTIPLE)
for text in ['Apple', 'Pear', 'Plum']: rows.insert(Gtk.Label(label=text), -1)
add(rows, 'Fruit')`;

test('should offer a matcher of the registry to agents and recipes, and export it', async ({ mcp, project }) => {
  const target = { role: 'listbox' };
  await mcp.ok('launch_app', pythonApp('sketch.py', 'gtk3', LIST));
  await mcp.ok('set_value', { target, value: ['Apple', 'Plum'] });
  await mcp.ok('assert', { target, values: ['Apple', 'Plum'] });
  expect(await mcp.refused('assert', { target, values: ['Apple'], timeout: 100 })).toBe(
    'assertion_failed: Expected ["Apple"], but after 100 ms it is: ["Apple", "Plum"]',
  );

  const recipe = (values) => ({
    name: 'fruit',
    steps: [{ id: 'a', op: 'wait_until', target, values, timeout_ms: 300 }],
  });
  await mcp.ok('recipe_run', { recipe: recipe(['Apple', 'Plum']) });
  expect(await mcp.refused('recipe_run', { recipe: recipe(['Pear']) })).toContain('Expected [\\"Pear\\"]');
  await mcp.ok('recipe_run', { recipe: `assert '{"role":"listitem"}' count=3` });

  expect(await mcp.ok('export_test', { path: 'a.spec.ts', replay: false })).toContain(
    ".toHaveValues(['Apple', 'Plum']);",
  );
  expect((await project.hands(['test'])).output).toContain('1 passed');
});

test("should not send a matcher's field to a host, which would ignore it", async ({ mcp }) => {
  const refusal = await mcp.refused('recipe_run', { recipe: `assert fruit values='["Pear"]'` });
  expect(refusal).toContain('a host does not know the field \\"values\\"');
});
