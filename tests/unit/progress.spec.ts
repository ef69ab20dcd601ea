import { expect, test } from '@playwright/test';
import { Progress } from '../../src/base/progress.js';

test('should count the lines of a retry in a call log', () => {
  const progress = new Progress(0);
  progress.log('waiting');
  for (let retry = 0; retry < 3; retry++) for (const line of ['opening', 'disabled', 'closing']) progress.log(line);
  expect(progress.callLog).toEqual(['waiting', '3 × opening', '3 × disabled', '3 × closing']);
});
