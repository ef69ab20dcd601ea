import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

test.use({ homeTemplate: 'examples/libreoffice-home' });

test('Calc: should paste into many cells, and read and reach any of them', async ({ desktop }) => {
  test.slow();
  const app = await desktop.launch('localc');
  const sheet = app.getByRole('table', { name: 'Sheet1' });
  await sheet.cell(1, 1).paste('é <b>\t2\nthree\t4\n');
  for (const [row, column, text] of [
    [1, 1, 'é <b>'],
    [1, 2, '2'],
    [2, 1, 'three'],
    [2, 2, '4'],
    [1_048_575, 1023, ''],
  ]) {
    await expect(sheet.cell(row, column)).toHaveText(text);
  }

  // Each gives the text that its cell has.
  for (const formula of ['=sum(c2:c2) * 2', '=IF("a,b=" = "c"; 1; 4)']) await sheet.cell(2, 2).paste(formula);
  await expect(sheet.cell(2, 2)).toHaveText('4');

  await sheet.cell(700, 40).click();
  await desktop.keyboard.type('far away\n');
  await expect(sheet.cell(700, 40)).toHaveText('far away');
  await sheet.getByRole('cell', { name: 'far away' }).click();
  await app.getByRole('button', { name: 'Bold', exact: true }).check();
  await app.menu('Edit', 'Select All').click();
  await desktop.keyboard.press('Delete');
  await expect(sheet.cell(2, 1)).toHaveText('');
  await expect(sheet.cell(700, 40)).toHaveText('');
});

test('Writer: should read the cells of a table, and not call a paragraph absent that is off the screen', async ({
  desktop,
}) => {
  test.slow();
  const app = await desktop.launch('lowriter');
  const document = app.getByRole('document');
  // Later releases have no nodes for the combo boxes in their toolbars.
  if (
    /LibreOffice 7/.test(`${execFileSync('soffice', ['--version'], { env: { ...process.env, HOME: desktop.home } })}`)
  )
    await app.getByLabel('Paragraph Style').selectOption('Heading 1');
  else await app.menu('Styles', 'Heading 1').click();
  await document.getByRole('paragraph').or(document.getByRole('heading')).pressSequentially('First words\n');
  await expect(document.getByRole('heading')).toHaveText('First words');
  await app.menu('Table', 'Insert Table...').click();
  await app.getByRole('dialog').getByRole('button', { name: 'Insert' }).click();
  await document.getByRole('table').cell(1, 1).click();
  await desktop.keyboard.type('Forty two');
  await expect(document.getByRole('cell')).toHaveText(['', '', '', 'Forty two']);

  await desktop.keyboard.press('ArrowDown');
  await desktop.keyboard.type('\n'.repeat(70));
  expect(await failure(expect(document.getByText('First words')).toBeHidden(BRIEFLY))).toContain('scrolled to');
});

test('Calc: should tell a hidden row, and a paste that a protected sheet refuses', async ({ desktop }) => {
  const row = (text, more = '') => `<t:table-row ${more}><t:table-cell><x:p>${text}</x:p></t:table-cell></t:table-row>`;
  const spaces = Object.entries({ office: 'office', t: 'table', x: 'text' }).map(
    ([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const file = join(desktop.home, 'locked.fods');
  writeFileSync(
    file,
    `<?xml version="1.0"?><office:document ${spaces.join(' ')} office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
    <office:body><office:spreadsheet><t:table t:name="Data" t:protected="true"><t:table-column/>
    ${row('kept')}${row('folded', 't:visibility="collapse"')}</t:table></office:spreadsheet></office:body></office:document>`,
  );
  const app = await desktop.launch('localc', { args: [file] });
  const sheet = app.getByRole('table', { name: 'Data' });
  await expect(sheet.cell(500, 0)).toBeVisible();
  await expect(sheet.cell(1, 0)).toHaveText('folded');
  await expect(sheet.cell(1, 0)).toBeHidden();
  for (const text of ['new', '=1+1', 'kept\tmore']) {
    expect(await failure(sheet.cell(0, 0).paste(text, { timeout: 2000 }))).toContain('did not take the pasted text');
    // One refusal may follow another.
    while (await app.getByRole('button', { name: 'OK' }).count()) await app.getByRole('button', { name: 'OK' }).click();
  }
});

test('Writer: should choose in a drop-down of its own making', async ({ desktop }) => {
  test.slow();
  const app = await desktop.launch('lowriter');
  await app.menu('Format', 'Page Style').click();
  const dialog = app.getByRole('dialog');
  await dialog.getByRole('tab', { name: 'Page', exact: true }).click();
  await dialog.getByLabel('Format:', { exact: true }).selectOption('A5');
  await expect(dialog.getByLabel('Width:')).toHaveValue(/^(5\.83|14\.8)/);
});

test('Calc: should restart with unsaved changes, and not be killed by its launcher', async ({ desktop }) => {
  const app = await desktop.launch('localc');
  const cell = app.getByRole('table').cell(0, 0);
  await cell.paste('5');
  await app.restart();
  await expect(app.window()).toBeVisible();
});
