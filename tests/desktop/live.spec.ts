// What a live desktop refuses, as far as that needs no Hyprland. tests/hyprland has the rest.
import { connectDesktop, defineConfig, expect, startDesktop, test } from 'hands';

test('should name an option that a live desktop cannot honour', async () => {
  for (const [name, value] of Object.entries({
    screen: { width: 800 },
    portals: true,
    globalMenu: true,
    keyboardLayout: 'de',
  }))
    await expect(connectDesktop({ [name]: value })).rejects.toThrow(`cannot honour the option ${name}`);
  await expect(connectDesktop({ workspace: '3; exec x' })).rejects.toThrow('workspace must be such as');
  await expect(startDesktop({ seat: 'sway' })).rejects.toThrow("seat must be 'private' or 'hyprland'");
});

test('should give a live desktop one worker', () => {
  const use = { seat: 'hyprland' };
  expect(defineConfig({ workers: 4, use }).workers).toBe(1);
  expect(defineConfig({ workers: 4, projects: [{ use }, {}] })).toMatchObject({
    workers: 4,
    projects: [{ workers: 1 }, {}],
  });
});
