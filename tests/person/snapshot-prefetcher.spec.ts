import { once } from 'node:events';
import { SnapshotPrefetcher } from '../../dist/recorder/snapshot-prefetcher.js';
import { launchSketch } from '../support/fixture-app.js';
import { expect, test } from '../support/test.js';

test('should give a view of a still app, although input has overtaken its reading', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'gtk3', "label('Ready')");
  const ready = app.getByText('Ready');
  await expect(ready).toBeVisible();
  const { scope } = ready.constructor.targetOf(ready);
  await scope.ports.activity.quiet(scope.windows(), 500);
  // It starts to read as it is made.
  const prefetcher = new SnapshotPrefetcher(scope, scope.ports.seat);
  prefetcher.invalidate();
  const [view] = await once(prefetcher, 'view', { signal: AbortSignal.timeout(10_000) }).finally(() =>
    prefetcher.stop(),
  );
  expect(view.children).toHaveLength(1);
});
