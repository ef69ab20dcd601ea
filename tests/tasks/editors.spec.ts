import { task } from './task.js';

task('pluma', 'GTK 3', 'Save a text under a new name', async ({ desktop, files }) => {
  const app = await desktop.launch('pluma');
  await app.getByRole('tabpanel').getByRole('textbox').fill('Tea at five');
  await app.menu('File', 'Save As').click();
  const dialog = app.window({ title: 'Save As' });
  await dialog.getByLabel('Name').fill('note.txt');
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  await files.expect('note.txt').toBe('Tea at five\n');
});

task('l3afpad', 'GTK 3', 'Replace a word', async ({ desktop, files }) => {
  const app = await desktop.launch('l3afpad', { args: [files.write('a.txt', 'one two one')] });
  await app.menu('Search', 'Replace').click();
  const dialog = app.window({ title: 'Replace' });
  await dialog.getByLabel('Find what').fill('one');
  await dialog.getByLabel('Replace with').fill('six');
  await dialog.getByRole('checkbox', { name: 'Replace all' }).check();
  await dialog.getByRole('button', { name: 'Replace' }).click();
  await app.getByRole('button', { name: 'OK' }).click();
  await app.menu('File', 'Save').click();
  await files.expect('a.txt').toBe('six two six');
});

task('meld', 'GTK 3', 'Push a change to the other file', async ({ desktop, files }) => {
  const args = [files.write('a.txt', 'one\ntwo\n'), files.write('b.txt', 'one\nthree\n')];
  const app = await desktop.launch('meld', { args });
  await app.getByText('two').click();
  await desktop.keyboard.press('Alt+ArrowRight');
  await app.getByRole('textbox').last().press('Control+S');
  await files.expect('b.txt').toBe('one\ntwo\n');
});

task('okteta', 'Qt 5', 'Overwrite with a pattern of bytes', async ({ desktop, files }) => {
  const app = await desktop.launch('okteta', { args: [files.write('a.txt', 'one')] });
  await app.menu('Edit', 'Insert', 'Pattern').click();
  const dialog = app.getByRole('dialog');
  await dialog.getByRole('combobox').last().fill('41');
  await dialog.getByLabel('Number:').setValue(3);
  await dialog.getByRole('button', { name: 'Insert' }).click();
  await app.getByRole('button', { name: 'Save', exact: true }).click();
  await files.expect('a.txt').toBe('AAA');
});

task('gedit', 'GTK 3', 'Save as, from the main menu', async ({ desktop, files }) => {
  const app = await desktop.launch('gedit');
  await app.getByRole('tabpanel').getByRole('textbox').fill('Tea at five');
  await app.getByRole('button', { name: 'Menu' }).last().click();
  await app.getByRole('menuitem', { name: 'Save As' }).click();
  await app.getByRole('textbox', { name: 'Name' }).fill('note.txt');
  await app.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await files.expect('note.txt').toBe('Tea at five\n');
});

task('zim', 'GTK 3', 'Make a notebook and write in it', async ({ desktop, files }) => {
  const app = await desktop.launch('zim', { args: ['--standalone'] });
  await app.getByLabel('Folder:').fill(files.path('book'));
  await app.getByRole('button', { name: 'OK' }).click();
  const page = app.getByRole('textbox').filter({ hasText: 'Created' });
  await page.press('Control+End');
  await page.pressSequentially('Buy tea');
  await app.menu('File', 'Save').click();
  await files.expect('book/Home.txt').toContain('Buy tea');
});

task('abiword', 'GTK 3', 'Write in bold, at another size', async ({ desktop, files }) => {
  const empty = '<?xml version="1.0"?>\n<abiword version="3">\n<section><p></p></section>\n</abiword>\n';
  const app = await desktop.launch('abiword', { args: [files.write('a.abw', empty)] });
  await app.getByRole('combobox', { name: '12' }).selectOption('18');
  await app.getByRole('button', { name: 'Bold' }).check();
  await desktop.keyboard.type('Tea');
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('a.abw').toMatch(/<c props="(?=[^"]*font-weight:bold)[^"]*font-size:18pt[^>]*>Tea</);
});

task('ghex', 'GTK 4', 'Overwrite a byte', async ({ desktop, files }) => {
  const app = await desktop.launch('ghex', { args: [files.write('a.txt', 'one')] });
  await app.getByText('Offset: 0x0').waitFor();
  await app.window().pressSequentially('4F');
  await app.getByRole('button', { name: 'Save document' }).click();
  await files.expect('a.txt').toBe('One');
});

task('poedit', 'wxWidgets', 'Translate a message', async ({ desktop, files }) => {
  const header = 'msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n';
  const path = files.write('de.po', `${header}msgid "Coffee"\nmsgstr ""\n\nmsgid "Teapot"\nmsgstr ""\n`);
  const app = await desktop.launch('poedit', { args: [path] });
  await app.getByRole('cell', { name: 'Teapot' }).first().click();
  await app.getByRole('textbox').last().fill('Teekanne');
  await app.menu('File', 'Save').click();
  await files.expect('de.po').toContain('msgid "Teapot"\nmsgstr "Teekanne"');
});

task('texworks', 'Qt 5, 6', 'Change the case of a word', async ({ desktop, files }) => {
  const app = await desktop.launch('texworks', { args: [files.write('a.tex', 'green tea\n')] });
  await app.getByRole('textbox').selectText({ text: 'tea' });
  await app.menu('Edit', 'Change Case', 'ALL UPPERCASE').click();
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('a.tex').toBe('green TEA\n');
});

task('jedit', 'Swing', 'Change the case from a submenu', async ({ desktop, files }) => {
  const app = await desktop.launch('jedit', { args: [files.write('a.txt', 'green tea\n')] });
  await app.window({ title: 'jEdit Help' }).close();
  const editor = app.window({ title: 'a.txt' });
  await editor.menu('Edit', 'Select All').click();
  await editor.menu('Edit', 'Text', 'To Upper Case').click();
  await editor.menu('File', 'Save').click();
  await files.expect('a.txt').toBe('GREEN TEA\n');
});

task('scite', 'GTK 3', 'Write a text, and convert its line ends', async ({ desktop, files }) => {
  const app = await desktop.launch('scite', { args: [files.write('a.txt', 'one\n')] });
  await app.getByRole('textbox').fill('green\ntea');
  await app.menu('Options', 'Line End Characters', 'CR + LF').click();
  await app.menu('Options', 'Convert Line End Characters').click();
  await app.menu('File', 'Save').click();
  await files.expect('a.txt').toBe('green\r\ntea');
});

task('focuswriter', 'Qt 6', 'Replace a selected phrase', async ({ desktop, files }) => {
  const app = await desktop.launch('focuswriter', { args: [files.write('a.txt', 'one two\n')] });
  await app.getByRole('textbox').selectText({ text: 'two' });
  await desktop.keyboard.type('six');
  // Its bars show only while the pointer is at the top.
  await app.window().hover({ position: { x: 400, y: 2 } });
  await app.menu('File', 'Save').click();
  await files.expect('a.txt').toContain('one six');
});

task('feathernotes', 'Qt 5, 6', 'Write in a node of a notebook', async ({ desktop, files }) => {
  const notes =
    '<?xml version="1.0" encoding="utf-8"?>\n<feathernotes><node name="Drinks"/><node name="Cakes"/></feathernotes>';
  const app = await desktop.launch('feathernotes', { args: [files.write('a.fnx', notes)] });
  await app.getByRole('tree').getByText('Cakes').click();
  await app.getByRole('textbox').fill('Scone');
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('a.fnx').toMatch(/name="Cakes".*Scone/s);
});

task('kwrite', 'Qt 5, 6', 'Comment a line out', async ({ desktop, files }) => {
  const app = await desktop.launch('kwrite', { args: [files.write('a.py', 'one\n')] });
  await app.getByRole('textbox', { name: 'a.py' }).press('Control+End');
  await desktop.keyboard.type('two');
  await app.menu('Selection', 'Toggle Comment').click();
  await app.getByRole('button', { name: 'Save', exact: true }).click();
  await files.expect('a.py').toBe('one\n# two\n');
});

task('xpad', 'GTK 3', 'Write a sticky note', async ({ desktop, files }) => {
  const app = await desktop.launch('xpad', { args: ['--new'] });
  await app.window({ title: 'Help' }).getByRole('button', { name: 'Close' }).click();
  await app.getByRole('textbox').fill('Buy tea');
  await files.expectOutput('sh', '-c', 'cat .config/xpad/content-*').toContain('Buy tea');
});

task('retext', 'Qt 6', 'Make a word bold', async ({ desktop, files }) => {
  const app = await desktop.launch('retext', { args: [files.write('a.md', 'green tea\n')] });
  await app.getByRole('textbox').selectText({ text: 'tea' });
  await app.menu('Edit', 'Formatting', 'Bold').click();
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('a.md').toBe('green **tea**\n');
});

task('kdiff3', 'Qt 5, 6', 'Solve a conflict', async ({ desktop, files }) => {
  const args = [files.write('a.txt', 'one\ntwo\n'), files.write('b.txt', 'one\nthree\n'), '-o', 'c.txt'];
  const app = await desktop.launch('kdiff3', { args });
  await app.getByRole('dialog').getByRole('button', { name: 'OK' }).click();
  await app.menu('Merge', /Select Line.* From B/).click();
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('c.txt').toBe('one\nthree\n');
});

task('bluefish', 'GTK 3', 'Put a tag around a word', async ({ desktop, files }) => {
  const app = await desktop.launch('bluefish', { args: [files.write('a.html', 'green tea\n')] });
  await app.getByRole('textbox').filter({ hasText: 'green' }).selectText({ text: 'tea' });
  await app.getByRole('button', { name: /^(Strong|Bold)$/ }).click();
  await app.getByRole('button', { name: 'Save', exact: true }).click();
  await files.expect('a.html').toMatch(/^green <(strong|b)>tea<\/\1>\n/);
});

task('juffed', 'Qt 5', 'Add a line', async ({ desktop, files }) => {
  const app = await desktop.launch('juffed', { args: [files.write('a.txt', 'one\n')] });
  await app.getByRole('textbox').fill('green\ntea');
  await app.menu('File', 'Save').click();
  await files.expect('a.txt').toBe('green\ntea');
});

task('wxhexeditor', 'wxWidgets', 'Change the bits of a byte', async ({ desktop, files }) => {
  const app = await desktop.launch('wxHexEditor', { args: [files.write('a.txt', 'one and two')] });
  await app.getByRole('checkbox', { name: 'Edit' }).check();
  await app.getByLabel('Binary').fill('01001111');
  await desktop.keyboard.press('Enter');
  await app.menu('File', 'Save').click();
  await files.expect('a.txt').toBe('One and two');
});

task('cherrytree', 'GTK 3', 'Write in bold in a node', async ({ desktop, files }) => {
  const nodes = ['Drinks', 'Cakes'].map(
    (name, index) => `<node name="${name}" unique_id="${index + 1}" prog_lang="custom-colors"/>`,
  );
  const path = files.write(
    'a.ctd',
    `<?xml version="1.0" encoding="UTF-8"?>\n<cherrytree>${nodes.join('')}</cherrytree>\n`,
  );
  const app = await desktop.launch('cherrytree', { args: [path] });
  await app.getByRole('cell', { name: 'Cakes' }).last().click();
  await app.getByRole('textbox').fill('Warm scone');
  await app.getByRole('textbox').selectText({ text: 'scone' });
  await app.getByRole('button', { name: 'Toggle Bold' }).click();
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('a.ctd').toMatch(/"Cakes".*weight="heavy">scone</s);
});

task('tea', 'Qt 5, 6', 'Change the case from a submenu', async ({ desktop, files }) => {
  const app = await desktop.launch('tea', { args: [files.write('a.txt', 'green tea\n')] });
  await app.getByRole('textbox').filter({ hasText: 'green' }).selectText({ text: 'green' });
  await app.menu('Functions', 'Case', 'UPCASE').click();
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('a.txt').toBe('GREEN tea\n');
});

task('glade', 'GTK 3', 'Delete a widget', async ({ desktop, files }) => {
  const objects = ['first', 'second'].map((id) => `<object class="GtkWindow" id="${id}"/>`).join('');
  const path = files.write('a.ui', `<interface><requires lib="gtk+" version="3.24"/>${objects}</interface>`);
  const app = await desktop.launch('glade', { args: [path] });
  await app.getByRole('table').getByText('second').click({ button: 'right' });
  await app.getByRole('menuitem', { name: 'Delete' }).click();
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('a.ui').toMatch(/^(?!.*"second").*id="first"/s);
});
