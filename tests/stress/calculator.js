import { expect } from 'hands';

/** Every option that adds a part to a desktop. `useEverything` uses the rest. */
export const EVERYTHING = {
  ...{ keyring: true, systemBus: true, offline: true, portals: true, hasTouch: true, keyRepeat: true },
  services: ['ca.desrt.dconf'],
  gsettings: { 'org.gnome.desktop.interface': { 'clock-show-seconds': true } },
  env: { FLAVOUR: 'mint' },
};

/** Sets the clock, and leaves a daemon and a service running. */
export async function useEverything(desktop) {
  await desktop.clock.setSystemTime('2031-05-06');
  await desktop.run('sh', { args: ['-c', 'setsid sleep 600 >/dev/null 2>&1 & dconf write /org/example/a 1'] });
}

/** A key of galculator stays down for 100 ms, and a press in that time only lifts it. */
const liftedKey = (app, name) => app.getByRole('button', { name, exact: true, pressed: false });

export async function enter(app, digits) {
  for (const digit of digits) await liftedKey(app, digit).click();
  await expect(app.getByRole('textbox')).toHaveText(digits);
}

export async function clearByKeyboard(desktop, app) {
  await liftedKey(app, 'AC').waitFor();
  await desktop.keyboard.press('Escape');
  await expect(app.getByRole('textbox')).toHaveText('0');
}
