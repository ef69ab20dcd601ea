// The lists and tables of Qt Quick, which have no nodes, and make only the delegates that they need.
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const UNMADE = 'only as they are scrolled to';

const CLICKED = 'MouseArea { anchors.fill: parent; onClicked: logger.log(parent.text) }';

for (const toolkit of ['quick5', 'quick']) {
  test(`${toolkit}: should not call a row absent that a list of plain labels has not made`, async ({
    desktop,
    events,
  }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `ListView { width: 300; height: 200; clip: true; model: 80; delegate: Label { text: 'Row ' + index; ${CLICKED} } }`,
    );
    expect(await failure(expect(app.getByText('Row 70')).toHaveCount(0, BRIEFLY))).toContain(UNMADE);
    await app.getByText('Row 70').click();
    expect(events()).toEqual(['Row 70']);
  });

  test(`${toolkit}: should scroll sideways to an item that a list has not made`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `ListView { width: 400; height: 60; clip: true; model: 20; orientation: ListView.Horizontal
  delegate: ItemDelegate { width: 100; text: 'Card ' + index; onClicked: logger.log(text) } }`,
    );
    expect(await failure(expect(app.getByText('Card 18')).toBeHidden(BRIEFLY))).toContain(UNMADE);
    await expect(app.getByRole('listitem').first()).toHaveText('Card 0');
    await app.getByText('Card 18').click();
    expect(await failure(app.getByRole('listitem').first().textContent(BRIEFLY))).toContain(UNMADE);
    await app.getByText('Card 0').click();
    expect(events()).toEqual(['Card 18', 'Card 0']);
  });

  test(`${toolkit}: should not see a deleted row whose delegate is kept for reuse`, async ({ desktop }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `Button { text: 'Delete'; onClicked: fruit.remove(2) }
ListView { width: 300; height: 300; reuseItems: true; delegate: Label { text: name }
  model: ListModel { id: fruit; ListElement { name: 'Apple' } ListElement { name: 'Pear' } ListElement { name: 'Plum' } } }`,
    );
    await expect(app.getByText('Plum')).toBeVisible();
    await app.getByRole('button', { name: 'Delete' }).click();
    await expect(app.getByText('Plum')).toBeHidden();
    await expect(app.getByText(/Apple|Pear|Plum/)).toHaveText(['Apple', 'Pear']);
  });

  test(`${toolkit}: should not see such a row beyond the edge of a list that scrolls`, async ({ desktop }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `Button { text: 'Shorten'; onClicked: rows.remove(8, 4) }
ListView { width: 300; height: 100; clip: true; reuseItems: true; delegate: Label { text: name; height: 20 }
  model: ListModel { id: rows; Component.onCompleted: { for (let row = 0; row < 12; row++) append({ name: 'Row ' + row }) } } }`,
    );
    for (const text of ['Row 10', 'Row 0']) await app.getByText(text).hover();
    await app.getByRole('button', { name: 'Shorten' }).click();
    expect(await failure(expect(app.getByText('Row 10')).toBeVisible(BRIEFLY))).toContain('element(s) not found');
  });

  test(`${toolkit}: should not count the rows of a short list that does not clip`, async ({ desktop }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `ListView { width: 300; height: 100; cacheBuffer: 0; model: 500; delegate: ItemDelegate { text: 'Row ' + index } }`,
    );
    expect(await failure(expect(app.getByText('Row 400')).toBeHidden(BRIEFLY))).toContain(UNMADE);
  });

  test(`${toolkit}: should search both of two tables, whose delegates are not reused`, async ({ desktop, events }) => {
    const table = (word) => `TableView { width: 300; height: 200; clip: true; model: 25; reuseItems: false
  delegate: Label { text: '${word} ' + row; ${CLICKED} } }`;
    const app = await launchSketch(desktop, toolkit, `${table('Left')}\n${table('Right')}`);
    await app.getByText('Right 22').click({ timeout: 20_000 });
    expect(events()).toEqual(['Right 22']);
  });

  test(`${toolkit}: should find the cells of a table that has no role`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `TableView { width: 300; height: 200; clip: true; model: 40
  delegate: Rectangle { implicitWidth: 100; implicitHeight: 20; Label { text: 'Row ' + row; ${CLICKED} } } }`,
    );
    const table = app.getByRole('table');
    await expect(table.cell(3, 0)).toHaveText('Row 3');
    await expect(table.cell(40, 0)).toHaveCount(0);
    expect(await failure(expect(table.cell(30, 0)).toHaveCount(0, BRIEFLY))).toContain(UNMADE);
    await table.cell(30, 0).getByText('Row').click();
    expect(events()).toEqual(['Row 30']);
  });
}
