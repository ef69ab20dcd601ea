import { hostApp } from '../support/fixture-app.js';
import { expect, test } from '../support/mcp.js';
import { openServed, snapshotOf } from '../support/traces.js';

for (const flags of [[], ['--headless']]) {
  test(`should let an agent use a host ${flags}, and trace it`, async ({ mcp, project, page }) => {
    expect(await mcp.ok('launch_app', hostApp('examples/canvas/todo.js', ...flags))).toMatch(
      /button e\d+ "Add" \[disabled\]/,
    );
    expect(await mcp.ok('invoke', { name: 'todo.add', args: { title: 'Tea' } })).toMatch(
      /^Result: {"id":1}[\s\S]*New: checkbox/,
    );
    await mcp.ok('set_value', { target: { name: 'Title' }, value: 'Cake' });
    expect(await mcp.ok('click', { target: { id: 'add' } })).toContain('"2 left"');
    expect(await mcp.ok('keybinding')).toContain('todo.clear ctrl-k focused [dangerous]');
    expect(await mcp.refused('keybinding', { id: 'todo.clear' })).toContain('needs "confirm"');
    expect(await mcp.ok('keybinding', { id: 'todo.clear', confirm: true })).toContain('Gone: "Tea", "Cake"');
    await mcp.ok('assert', { target: { role: 'status' }, text: '0 left' });
    if (flags.length > 0) expect(await mcp.refused('screenshot')).toContain('has no window');
    await mcp.ok('export_test', { path: 'a.spec.ts' });
    expect((await project.hands(['test'])).output).toContain('1 passed');

    await mcp.ok('save_trace', { path: 'a.zip' });
    await openServed(page, project, ['show-trace', 'a.zip']);
    await page.getByRole('treeitem', { name: /^Click/ }).click();
    await expect(snapshotOf(page).getByRole('checkbox', { name: 'Tea' })).toBeAttached();
  });
}
