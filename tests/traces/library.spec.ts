import { PNG } from 'pngjs';
import { launchFixture, launchPython } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';
import { readTrace } from '../support/traces.js';

test('should record each call with its snapshots, and store a frame once', async ({ desktop }, info) => {
  const app = await launchPython(desktop, 'chatty.py');
  const [warn, path] = [app.getByText('Warn'), info.outputPath('new folder/trace.zip')];
  await desktop.tracing.start({ title: 'Mine' });
  expect(await failure(desktop.tracing.start())).toContain('already been started');
  await warn.click();
  for (let count = 0; count < 20; count++) await expect(warn).toBeVisible();
  expect(await failure(desktop.tracing.stop({ path: '/dev/full' }))).toContain('the disk is full');
  await desktop.tracing.stop({ path });
  expect(await failure(desktop.tracing.stop())).toContain('has not been started');

  const { files, ofType } = await readTrace(path);
  const [window, box] = [await app.window().boundingBox(), await warn.boundingBox()];
  expect(ofType('before')).toHaveLength(21);
  expect(ofType('before')[0]).toMatchObject({ title: 'Click', stack: [{ file: info.file }] });
  expect(ofType('frame-snapshot')).toHaveLength(63);
  const [{ point }] = ofType('input');
  expect(
    Math.hypot(window.x + point.x - box.x - box.width / 2, window.y + point.y - box.y - box.height / 2),
  ).toBeLessThan(2);
  const frames = Object.keys(files).filter((name) => name.endsWith('.png'));
  expect(frames.length).toBeLessThan(6);
  expect(PNG.sync.read(files[frames[0]])).toMatchObject({ width: window.width, height: window.height });
  expect(Object.values(files).some((bytes) => bytes.includes('store a frame once'))).toBe(true);
});

for (const toolkit of ['gtk4', 'qt5', 'qt6']) {
  test(`${toolkit}: should mask a password that the desktop's keyboard has typed`, async ({ desktop }, info) => {
    const app = await launchFixture(desktop, toolkit);
    await desktop.tracing.start();
    await app.getByLabel('Password').click();
    await desktop.keyboard.type('sesame-77');
    await desktop.tracing.stop({ path: info.outputPath('trace.zip') });
    const text = Object.values((await readTrace(info.outputPath('trace.zip'))).files).join('\n');
    expect(text).toContain("keyboard.type('•••')");
    expect(text).not.toContain(['sesame', '77'].join('-'));
  });
}

test('should store small changes to a large picture as patches, which give the same pixels', async ({
  desktop,
}, info) => {
  const app = await launchPython(desktop, 'chatty.py', 'noise');
  await desktop.tracing.start();
  for (const text of ['a', 'b', 'c', 'd', 'e', 'f']) await app.getByLabel('User').fill(text);
  const wanted = PNG.sync.read(await app.screenshot({ caret: 'initial' }));
  await desktop.tracing.stop({ path: info.outputPath('trace.zip') });
  const { files, ofType } = await readTrace(info.outputPath('trace.zip'));
  const [patch, base] = ofType('frame-snapshot')
    .at(-1)
    .snapshot.resourceOverrides.map(({ file }) => files[file]);
  expect(patch.length).toBeLessThan(base.length / 20);
  const [over, under] = [patch, base].map((png) => PNG.sync.read(png).data);
  expect(Buffer.from(over.map((byte, index) => (over[index | 3] ? byte : under[index]))).equals(wanted.data)).toBe(
    true,
  );
});

test('should mask a password that is pasted or corrected, and nothing else', async ({ desktop }, info) => {
  const app = await launchPython(desktop, 'chatty.py');
  const { keyboard, clipboard } = desktop;
  await desktop.tracing.start({ sources: false });
  await app.getByLabel('User').focus();
  await keyboard.type('alice\tZq3xSex');
  await keyboard.press('Backspace');
  await keyboard.type('cret\n\t');
  await clipboard.write('text/plain', 'pasted-31');
  await keyboard.press('Shift+Insert');
  await expect(app.getByLabel('PIN')).not.toBeEmpty();
  await keyboard.type('\n\tse\n');
  await expect(app).toMatchAriaSnapshot('- textbox "User": alice');
  expect(await app.ariaSnapshot()).toContain('textbox "User": alice');
  await app.close();
  await desktop.tracing.stop({ path: info.outputPath('trace.zip') });
  const printed = (await readTrace(info.outputPath('trace.zip'))).ofType('console').map(({ text }) => text);
  expect(printed.slice(0, 3)).toEqual(['Password is •••', 'PIN is •••', 'Token is •••']);
});

test('should show the window that is clicked on top, and end a call that is cut off', async ({ desktop }, info) => {
  const [covered] = [await launchPython(desktop, 'chatty.py'), await desktop.launch('galculator')];
  await desktop.tracing.start();
  await covered.getByText('Warn').click();
  const waiting = failure(covered.getByText('Never').click({ timeout: 1000 }));
  await expect(covered.getByText('Warn')).toBeVisible();
  await desktop.tracing.stop({ path: info.outputPath('trace.zip') });
  expect(await waiting).toMatch(/Timeout 1000ms[\s\S]*element\(s\) not found/);
  const { ofType } = await readTrace(info.outputPath('trace.zip'));
  const titles = ofType('frame-snapshot').map(({ snapshot }) => snapshot.frameUrl.slice(0, 6));
  expect(titles.slice(0, 3)).toEqual(['galcul', 'Chatty', 'Chatty']);
  expect(ofType('after')).toHaveLength(ofType('before').length);
});
