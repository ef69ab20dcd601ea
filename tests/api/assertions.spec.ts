import { matcherCases } from '../support/matcher-cases.js';
import { expect, failure, test } from '../support/test.js';

test('should fail each matcher when it does not hold, and its negation when it does', async ({ app, button }) => {
  for (const [matcher, yes, no, ...args] of await matcherCases(app, button)) {
    expect(await failure(expect(no)[matcher](...args, { timeout: 1 }))).toContain(`.${matcher}(`);
    expect(await failure(expect(yes).not[matcher](...args, { timeout: 1 }))).toContain(`.not.${matcher}(`);
  }
});

test('should not pass a negated matcher for want of an element, or for a wrong argument', async ({ button }) => {
  for (const [matcher, ...args] of [['toBeEnabled'], ['toBeChecked'], ['toHaveText', 'x'], ['toBeFocused']]) {
    expect(await failure(expect(button('Nothing')).not[matcher](...args, { timeout: 1 }))).toContain(
      'element(s) not found',
    );
  }
  for (const [matcher, argument, cause] of [
    ['toHaveRole', 'buton', "no widget has the role 'buton'"],
    ['toBeInViewport', { ratio: 50 }, 'from 0 to 1'],
    ['toBeChecked', { cheked: false }, 'has no option "cheked"'],
  ])
    expect(await failure((async () => expect(button('Press me')).not[matcher](argument))())).toContain(cause);
});
