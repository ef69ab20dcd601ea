// After the first read, hands reads only what has changed. It must come to the same tree as a read of everything does.
import { changesOf, launchChanging, ROWS } from '../support/changing-apps.js';
import { launchSketch } from '../support/fixture-app.js';
import { seeded } from '../support/seeded.js';
import { expect, failure, test } from '../support/test.js';

const SEED = Number(process.env.PROPERTY_SEED ?? 1);

const scopeOf = (locator) => locator.constructor.targetOf(locator).scope;

/** A cached read need not know where a widget has moved while it is out of view, nor that a button can now be checked. */
function describeTree(node, isWhole, path = '') {
  const { role, name, text, value, visible, enabled, focused, checked, box, clip } = node;
  const isInView = box && box.y < clip.y + clip.height && box.y + box.height > clip.y;
  const rest = isWhole ? { box, checked } : { box: isInView ? box : undefined, checked: checked || false };
  const line = `${path}/${role} ${JSON.stringify({ name, text, value, visible, enabled, focused, ...rest })}`;
  return [line, ...node.children.flatMap((child) => describeTree(child, isWhole, `${path}/${role}`))];
}

async function readWindow(scope, freshness) {
  return (await scope.ports.tree.read(scope.windows(), new Set(['text']), freshness)).windows[0];
}

/** How many calls the app has been sent for its nodes so far. */
async function countCalls(scope) {
  const { windows } = await scope.ports.tree.read(scope.windows(), new Set(), 'cached');
  return windows[0].driver.app.reads;
}

for (const toolkit of ['gtk3', 'gtk4', 'qt5', 'qt6', 'Chromium']) {
  test(`${toolkit}: should keep up with every kind of change, in view and out of it`, async ({ desktop }) => {
    const random = seeded(SEED);
    const rows = [() => random(3), () => 10 + random(ROWS - 10)];
    const steps = rows
      .flatMap((row) => changesOf(toolkit).map((name) => ({ step: [name, row(), `T${random(1e4)}`], at: random(1e6) })))
      .sort((a, b) => a.at - b.at)
      .map(({ step }) => step);
    const next = (await launchChanging(desktop, toolkit, steps)).getByRole('button', { name: 'Next' });
    const scope = scopeOf(next);
    await next.waitFor();
    for (const step of steps) {
      await readWindow(scope, 'cached');
      await next.click();
      await scope.ports.activity.quiet(scope.windows());
      const reads = [];
      for (const freshness of ['cached', 'tracked', 'fresh']) reads.push(await readWindow(scope, freshness));
      const [cached, tracked, fresh] = reads;
      expect(describeTree(cached, false), step.join(' ')).toEqual(describeTree(fresh, false));
      expect(describeTree(tracked, true), step.join(' ')).toEqual(describeTree(fresh, true));
    }
  });

  test(`${toolkit}: should see a second match that comes out of view, and read little else`, async ({ desktop }) => {
    const steps = [...Array(6).fill(['check', 1, '']), ['rename', 30, 'Button 0'], ['hideRow', 0, '']];
    const app = await launchChanging(desktop, toolkit, steps);
    const [next, first] = ['Next', 'Button 0'].map((name) => app.getByRole('button', { name, exact: true }));
    const scope = scopeOf(next);
    await expect(first).toBeVisible();
    const counts = [await countCalls(scope)];
    for (let round = 0; round < 6; round++) {
      await next.click();
      await expect(first).toBeEnabled();
      counts.push(await countCalls(scope));
    }
    // A busy machine may make hands read everything again now and then.
    const fewest = Math.min(...counts.slice(1).map((count, index) => count - counts[index]));
    expect(fewest).toBeLessThan(counts[0] / 3);
    await next.click();
    await scope.ports.activity.quiet(scope.windows());
    expect(await failure(expect(first).toBeEnabled())).toContain('strict mode violation');
    await expect(first.first()).toBeInViewport();
    await next.click();
    await expect(first).toBeEnabled();
  });
}

test('gtk3: should keep up with a focus that only the accessibility bridge has moved', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `
books = [add(Gtk.Notebook()) for _ in range(2)]
for book, names in zip(books, ("AB", "CD")):
    for name in names: book.append_page(Gtk.Label(label="Page " + name), Gtk.Label(label=name))
    book.show_all()
button("Turn", lambda: books[1].set_current_page(1 - books[1].get_current_page())).set_focus_on_click(False)`,
  );
  const [tab, turn] = [app.getByRole('tab', { name: 'A' }), app.getByRole('button', { name: 'Turn' })];
  const scope = scopeOf(turn);
  for (const target of [tab, turn, tab, turn]) {
    await target.click();
    await scope.ports.activity.quiet(scope.windows());
    const tracked = describeTree(await readWindow(scope, 'tracked'), true);
    expect(tracked).toEqual(describeTree(await readWindow(scope, 'fresh'), true));
  }
});
