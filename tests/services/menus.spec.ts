import { TOOLKITS } from '../support/fixture-app.js';
import { launchClient } from '../support/services.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';
import { readTrace } from '../support/traces.js';

const EXPORTED = { via: 'exported' };

async function useCommands(app, events) {
  await app.menu('File', 'New').click({ trial: true });
  await expect(app.getByRole('menu')).toHaveCount(0);
  await app.menu('File', 'New').click();
  await app.menu('View', 'Wrap').check();
  await app.menu('View', 'Size', 'Large').click();
  await expect(app.menu('View', 'Wrap')).toBeChecked();
  await expect(app.menu('File', 'Locked')).toBeDisabled();
  expect(await failure(app.menu('File', 'Nwe', 'Deep').click({ timeout: 1000 }))).toMatch(
    /the entries there are: 'New', 'snake_?case', 'Recent', 'Locked', 'Name'\n/,
  );
  await expect(app.menu('File', 'snake_case')).toBeVisible();
  await expect.poll(events).toEqual(['new', 'wrap True', 'size large']);
}

for (const toolkit of ['gtk3', 'qt6']) {
  test(`${toolkit}: should run the same lines with no global menu`, async ({ desktop, events }) => {
    const app = await launchClient(desktop, toolkit);
    expect(await app.getByRole('menubar').boundingBox()).not.toBeNull();
    await useCommands(app, events);
  });
}

test('should say why Qt exports no menu', async ({ desktop }) => {
  const app = await launchClient(desktop, 'qt6');
  expect(await app.menu('File', 'New').shortcut()).toBe('Control+Shift+N');
  expect(await failure(expect(app.menu('File', EXPORTED)).toBeHidden(BRIEFLY))).toContain(
    'only with the option globalMenu',
  );
});

test("should follow GTK's rules for targets, prefixes and missing actions", async ({ desktop, events }) => {
  const app = await launchClient(desktop, 'gtk4');
  const odd = (name) => app.menu('Odd', name, EXPORTED);
  await expect(odd('Zoom').or(app.getByText('Never'))).toBeVisible();
  await odd('Zoom').click();
  await odd('Print').click();
  for (const name of ['Mistyped', 'Missing']) await expect(odd(name)).toBeDisabled();
  await expect(odd('Unseen')).toBeHidden();
  await expect(app.menu('Odd', 'Empty', /./, EXPORTED)).toHaveCount(0);
  expect(await failure(expect(odd('Private')).toBeDisabled(BRIEFLY))).toContain(
    'does not export the action private.copy',
  );
  expect(await failure(odd('Private').click(BRIEFLY))).toContain("use { via: 'pointer' }");
  for (const misuse of [() => odd('Zoom').press('Enter'), () => odd('Zoom').screenshot(), () => odd('Zoom').dblclick()])
    expect(await failure(misuse())).toContain('is exported');
  expect(events()).toEqual(['zoom q 150', 'print']);
  await expect(app.getByRole('menubar')).toHaveCount(1);
});

test('should take the menu and the actions of the window whose dialog is active', async ({ desktop, events }) => {
  const app = await launchClient(desktop, 'gtk3');
  await app.menu('Do', 'Window').click();
  await app.window({ title: 'Second' }).menu('Do', 'Find').click();
  for (const run of [() => app.menu('File', 'Name').click(), () => app.activateAction('win.name')]) {
    await app.window({ title: 'Find' }).activate();
    await run();
  }
  await expect.poll(events).toEqual(['window Second', 'window Second']);
});

for (const via of ['pointer', 'exported']) {
  test(`${via}: should open a menu anew while it waits`, async ({ desktop, events }) => {
    const app = await launchClient(desktop, via === 'pointer' ? 'qt6' : 'gtk3');
    await app.menu('File', 'Recent', 'Recent 1', { via }).click();
    await expect.poll(events).toEqual(['new']);
  });
}

test('should list the actions of a GTK 4 app, and activate one', async ({ desktop, events }) => {
  const app = await launchClient(desktop, 'gtk4');
  expect(await app.actions()).toEqual(
    expect.arrayContaining([
      { name: 'app.locked', enabled: false },
      { name: 'app.size', enabled: true, parameterType: 's', state: 'small' },
      { name: 'doc.print', enabled: true },
    ]),
  );
  await app.activateAction('win.name');
  await app.activateAction('app.zoom', 80);
  expect(await failure(app.activateAction('app.zoom', 'big'))).toContain('whose parameter has the type q');
  expect(await failure(app.activateAction('app.zoom'))).toContain('takes a parameter');
  expect(await failure(app.activateAction('app.zom', 1, BRIEFLY))).toContain("did you mean 'app.zoom'");
  expect(await failure(app.activateAction('app.locked', undefined, BRIEFLY))).toContain('is not enabled');
  await app.activateAction('app.ask');
  expect(await failure(app.activateAction('app.new', undefined, { timeout: 1000 }))).toContain(
    'modal dialog "Question" blocks',
  );
  expect(events()).toEqual(['window First', 'zoom q 80']);
});

test.describe('with a global menu', () => {
  test.use({ globalMenu: true });

  for (const [toolkit, x11] of [...TOOLKITS.map((each) => [each, false]), ['gtk3', true], ['qt5', true]]) {
    const name = `${toolkit}${x11 ? ' on X11' : ''}`;

    test(`${name}: should run commands, and follow the menu as it changes`, async ({ desktop, events }) => {
      const app = await launchClient(desktop, toolkit, { x11 });
      expect(await app.getByRole('menubar').boundingBox()).toBeNull();
      await useCommands(app, events);
      await expect(app.menu('View', 'Size', 'Small')).not.toBeChecked();
      expect(await app.menu('File', 'New').shortcut()).toBe('Control+Shift+N');
      await app.menu('File', 'Recent', 'Recent 0').click();
      await app.menu('Do', 'Grow').click();
      await app.menu('File', 'Grown').click();
      expect(await failure(app.menu('File', 'Locked').click({ force: true, ...BRIEFLY }))).toContain('not enabled');
      await app.menu('Do', 'Unlock').click();
      await app.menu('File', 'Locked').click();
      await expect.poll(() => events().slice(3)).toEqual(['new', 'new', 'locked']);

      await app.getByRole('menuitem', { name: 'View' }).click();
      await expect(app).toMatchAriaSnapshot(`
        - menubar:
          - menuitem "File"
          - menuitem "View" [expanded]:
            - menu:
              - menuitemcheckbox "Wrap" [checked]
              - menuitem "Size"
        - text: Content`);
      await app.getByText('Content').click();
      await expect(app.getByRole('menu')).toBeHidden();
      await app.menu('Do', 'Quit').click();
      expect(await app.waitForExit()).toMatchObject({ code: 0 });
    });

    test(`${name}: should use each window's own menu, and none under a modal dialog`, async ({ desktop, events }) => {
      const app = await launchClient(desktop, toolkit, { x11 });
      const [first, second] = ['First', 'Second'].map((title) => app.window({ title }));
      await app.menu('Do', 'Window').click();
      await second.waitFor();
      for (const owner of [app, first, app, second]) await owner.menu('File', 'Name').click();
      await app.menu('Do', 'Ask').click();
      await app.getByRole('dialog').waitFor();
      expect(await failure(second.menu('File', 'New').click({ timeout: 1000 }))).toContain(
        'the modal dialog "Question" blocks',
      );
      await app.getByRole('button', { name: 'OK' }).click();
      await second.menu('File', 'New').click();
      await expect.poll(events).toEqual(['window Second', 'window First', 'window First', 'window Second', 'new']);
    });
  }

  for (const toolkit of ['qt5', 'qt6']) {
    test(`${toolkit}: should tell apart windows that were made together, also after one was hidden`, async ({
      desktop,
      events,
    }) => {
      const app = await launchClient(desktop, toolkit, { args: ['twins'] });
      const [first, second] = ['First', 'Second'].map((title) => app.window({ title }));
      for (const window of [first, second]) await window.menu('File', 'Name').click();
      await first.menu('Do', 'Blink').click();
      for (const window of [first, second]) await window.menu('File', 'Name').click();
      await expect.poll(events).toEqual(['window First', 'window Second', 'window First', 'window Second']);
    });
  }

  test('should show an exported menu in a trace', async ({ desktop }, info) => {
    const app = await launchClient(desktop, 'qt6');
    await desktop.tracing.start();
    await app.menu('View', 'Wrap').click();
    await desktop.tracing.stop({ path: info.outputPath('trace.zip') });
    const snapshots = (await readTrace(info.outputPath('trace.zip'))).ofType('frame-snapshot');
    const html = JSON.stringify(snapshots.find(({ snapshot }) => snapshot.phase === 'action').snapshot.html);
    expect(html).toMatch(/left:\d+px[^}]*"role":"menuitemcheckbox","aria-label":"Wrap".*__playwright_target__/);
  });
});
