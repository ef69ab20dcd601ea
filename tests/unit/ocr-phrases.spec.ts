import { expect, test } from '@playwright/test';
import { findDoubt } from '../../src/model/image/phrases.js';

test('should doubt an absence only where an unsure reading comes near the text', () => {
  const line = (...words) => [
    words.map(([text, confidence, rivals], index) => ({
      text,
      confidence,
      rivals,
      box: { x: 50 * index, y: 0, width: 45, height: 10 },
    })),
  ];
  expect(findDoubt(line(['Payment', 0.96], ['faiIcd', 0.4]), 'Payment failed')).toBe('Payment faiIcd');
  expect(findDoubt(line(['Total', 0.96], ['158', 0, ['158', '150']]), /150$/)).toBe('Total 158');
  expect(findDoubt(line(['9,', 0.9], ['167', 0.9]), '9,167')).toBe('9, 167');
  expect(findDoubt(line(['Order', 0.96], ['2048', 0.96]), 'Order 2049')).toBeUndefined();
  expect(findDoubt(line(['Years', 0.96], ['@@', 0.2]), 'Pears')).toBeUndefined();
  expect(findDoubt(line(['Thanks', 0.3]), 'Error')).toBeUndefined();
});
