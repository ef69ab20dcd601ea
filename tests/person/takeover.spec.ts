import { SeatClient } from '../../dist/seat/client.js';
import { launchFixture } from '../support/fixture-app.js';
import { PAGE_OPENERS } from '../support/pages.js';
import { test as base, expect } from '../support/test.js';

const test = base.extend({
  /** Gives the seat to a person, or back, as a headed seat's window does. */
  give: async ({ desktop }, use) => {
    const other = await SeatClient.connect(desktop.constructor.backendOf(desktop).seat.path, async () => new Error());
    await use((person) => other.request('control', { person }));
    other.close(new Error());
  },
});

test('should cancel a drag rather than drop it', async ({ desktop, events, give }) => {
  const app = await PAGE_OPENERS['GTK 3'](desktop, 'drag');
  const { x, y } = await app.getByText('Basket').boundingBox();
  await app.getByText('Parcel').hover();
  await desktop.mouse.down();
  await desktop.mouse.move(x + 5, y + 5, { steps: 10 });
  const client = desktop.constructor.backendOf(desktop).seat;
  await expect.poll(() => client.request('drag', {})).toMatchObject({ active: true, accepted: true });
  for (const person of [true, false]) await give(person);
  await app.getByText('Parcel').dragTo(app.getByText('Basket'));
  await expect.poll(() => events().filter((line) => line.startsWith('drop'))).toHaveLength(1);
});

for (const [way, text, event] of [
  ['typed', 'tea '.repeat(10), 'text'],
  ['pasted', 'tea '.repeat(50), 'key'],
])
  test(`should start a ${way} fill again, and count the wait against no timeout`, async ({ desktop, events, give }) => {
    test.setTimeout(20_000);
    const app = await launchFixture(desktop);
    const client = desktop.constructor.backendOf(desktop).seat;
    await desktop.clipboard.writeText('Kept');
    const interrupt = (sent) => sent[0]?.type === event && client.off('sending', interrupt) && give(true);
    client.on('sending', interrupt);
    const filling = app.getByLabel('Name').fill(text, { timeout: 3000 });
    await expect.poll(() => test.info().timeout).toBe(0);
    const before = events();
    await new Promise((resolve) => setTimeout(resolve, 3100));
    expect(events().slice(before.length)).not.toContain(`Name ${text}`);
    await give(false);
    await filling;
    expect(events().at(-1)).toBe(`Name ${text}`);
    expect(await desktop.clipboard.readText()).toBe('Kept');
    expect(test.info().timeout).toBeGreaterThan(23_000);
  });
