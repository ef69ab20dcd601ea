import { fileURLToPath } from 'node:url';
import { expect, test } from 'hands';

const inCanvas = (name: string) => fileURLToPath(new URL(`canvas/${name}`, import.meta.url));

test.use({ launch: { command: inCanvas('start.py'), args: [inCanvas('todo.js')], embedded: true } });

test('an app that draws its own pixels is tested through its host', async ({ app }) => {
  await app.invoke('todo.add', { title: 'Buy tea' });
  await app.getByLabel('Title').fill('Bake a cake');
  await app.getByTestId('add').click();
  await app.getByRole('checkbox', { name: 'Buy tea' }).check();
  await expect(app.getByRole('status')).toHaveText('1 left');

  await app.keybinding('todo.clear', { confirm: true });
  await expect(app.getByRole('checkbox')).toHaveCount(0);
});
