// Asks the same questions of one page through Playwright's Page and through hands, and requires the same answers.
// Each question whose answer differs on purpose is in DIFFERENCES, and stands in docs/migrating.md.
import { readFileSync } from 'node:fs';
import { test } from 'hands';
import { ROLES } from '../../dist/model/roles.js';
import { openPage } from '../support/browsers.js';
import { expect } from '../support/test.js';

const SHOP = readFileSync(new URL('../apps/pages/shop.html', import.meta.url), 'utf8');

const SOON = { timeout: 700 };

/** Runs each question on both. A question gets the page, and what the locators inside a filter start from. */
async function askBoth(desktop, questions) {
  const app = await openPage(desktop, SHOP);
  const answers = [{}, {}];
  const page = await app.page();
  const url = page.url();
  for (const [index, [root, top]] of [
    [page, page],
    [app.getByRole('document'), app],
  ].entries()) {
    await page.goto(`${url}?${index}`);
    await expect(root.getByRole('status')).toHaveText('Ready');
    for (const [title, ask] of questions)
      answers[index][title] = await (async () => ask(root, top))().catch(() => 'fails');
  }
  return { playwright: answers[0], hands: answers[1] };
}

const titled = (questions) => questions.map((ask) => [String(ask).replace(/\s+/g, ' '), ask]);

function same(title, failures, questions) {
  test(`should answer as Playwright does: ${title}`, async ({ desktop }) => {
    const { playwright, hands } = await askBoth(desktop, questions);
    expect(hands).toEqual(playwright);
    // A question that is broken would fail in both.
    expect(Object.values(playwright).filter((answer) => answer === 'fails')).toHaveLength(failures);
  });
}

/** Playwright lacks the first two, and a locator is never its own root. The others are among the differences. */
const OTHER_COUNTS =
  /^(window|text|generic|document|caption|textbox|table|cell|spinbutton|button|option|rowgroup|group)$/;

same(
  'the count of each role',
  0,
  ROLES.filter((role) => !OTHER_COUNTS.test(role)).map((role) => [role, (root) => root.getByRole(role).count()]),
);

same(
  'finders',
  0,
  titled([
    (root) => root.getByRole('heading', { level: 3 }).allInnerTexts(),
    (root) => root.getByRole('heading', { name: 'offers' }).allInnerTexts(),
    (root) => root.getByRole('heading', { name: 'Offers', exact: true }).count(),
    (root) => root.getByRole('treeitem', { level: 2 }).allInnerTexts(),
    (root) => root.getByRole('checkbox', { checked: true }).count(),
    (root) => root.getByRole('radio', { name: 'Cash', checked: false }).count(),
    (root) => root.getByRole('button', { expanded: false }).allInnerTexts(),
    (root) => root.getByRole('button', { pressed: true }).allInnerTexts(),
    (root) => root.getByRole('button', { disabled: true }).allInnerTexts(),
    (root) => root.getByRole('button', { name: 'Close' }).innerText(),
    (root) => root.getByRole('button', { description: 'Sends the order' }).innerText(),
    (root) => root.getByRole('tab', { selected: true }).allInnerTexts(),
    (root) => root.getByRole('navigation', { name: 'Main' }).getByRole('link').allInnerTexts(),
    (root) => root.getByRole('region', { name: 'Offers' }).getByRole('heading').count(),
    (root) => root.getByRole('radiogroup', { name: 'Payment' }).getByRole('radio').count(),
    (root) => root.getByRole('group', { name: 'Voucher' }).count(),
    (root) => root.getByRole('row', { name: 'Scone 5' }).count(),
    (root) => root.getByRole('row').filter({ hasText: 'tea' }).getByRole('cell').allInnerTexts(),
    (root, top) =>
      root
        .getByRole('listitem')
        .filter({ has: top.getByRole('link', { name: 'Cake' }) })
        .count(),
    (root, top) => top.getByRole('columnheader').nth(1).within(root.getByRole('row')).allInnerTexts(),
    (root) => root.getByRole('link').or(root.getByRole('tab')).allInnerTexts(),
    (root) => root.getByText('fresh').allInnerTexts(),
    (root) => root.getByText('fresh tea').allInnerTexts(),
    (root) => root.getByText('Scone', { exact: true }).count(),
    (root) => root.getByText(/^Closed on/).count(),
    (root) => root.getByText('×').count(),
    (root) => root.getByText('Close', { exact: true }).count(),
    (root) => root.getByText('Secret offer').visible().count(),
    (root) => root.getByLabel('Close', { exact: true }).count(),
    (root) => root.getByLabel('Mail:').count(),
    (root) => root.getByLabel('Day').count(),
    (root) => root.getByLabel('Express').count(),
    (root) => root.getByPlaceholder('a product').count(),
    (root) => root.getByTestId('send').innerText(),
    (root) => root.getByTestId('price').innerText(),
    (root) => root.getByTestId('card').getByRole('button').innerText(),
    (root) => root.getByTestId(/^card/).count(),
    (root) => root.getByTestId('card').getByTestId('card-title').innerText(),
    (root) => root.getByTestId('card').getByTestId('send').count(),
    (root) => root.getByTestId('missing').count(),
    (root) => String(root.getByRole('link').describe('a link')),
    (root) => root.getByRole('link').describe('a link').description(),
  ]),
);

same(
  'reads and assertions',
  5,
  titled([
    (root) => root.getByRole('paragraph').first().textContent(),
    (root) => root.getByRole('paragraph').nth(1).innerText(),
    (root) => root.getByRole('navigation').innerText(),
    (root) => root.getByRole('table', { name: 'Basket' }).innerText(),
    (root) => root.getByTestId('card').innerText(),
    (root) =>
      Promise.all(['Name', 'Day', 'Cups', 'Sugar', 'Size', 'Notes'].map((name) => root.getByLabel(name).inputValue())),
    (root) => Promise.all(['Name', 'Code'].map((name) => root.getByLabel(name).isEditable())),
    (root) => Promise.all(['Gift wrap', 'Newsletter', 'Express'].map((name) => root.getByLabel(name).isChecked())),
    (root) => root.getByRole('button', { name: 'Redeem' }).isEnabled(),
    (root) => root.getByText('Back to top').isVisible(),
    (root) => root.getByText('Secret offer').isVisible(),
    (root) => root.getByRole('link').innerText(SOON),
    (root) => expect(root.getByTestId('price')).toBeHidden(SOON),
    (root) => expect(root.getByText('Back to top')).toBeInViewport(SOON),
    (root) => expect(root.getByRole('paragraph').nth(1)).toHaveText('First line Second line', { useInnerText: true }),
    (root) => expect(root.getByRole('link')).toContainText(['Te', 'ake']),
    (root) => expect(root.getByLabel('Find')).toHaveRole('searchbox'),
    (root) => expect(root.getByLabel('Find')).toBeEmpty(),
    (root) => expect(root.getByTestId('send')).toHaveAccessibleDescription('Sends the order'),
    (root) => expect(root.getByRole('status')).toHaveText('Ready', { signal: AbortSignal.abort() }),
    (root) =>
      expect(root.getByRole('navigation')).toMatchAriaSnapshot(`
        - navigation "Main":
          - list:
            - listitem:
              - link "Tea":
                - /url: /tea?kind=green
            - listitem:
              - link "Cake":
                - /url: "#cake"`),
    (root) => expect(root.getByRole('navigation')).toMatchAriaSnapshot('- link "Tea":\n  - /url: /coffee', SOON),
    (root) => expect(root.getByRole('navigation')).toMatchAriaSnapshot('- link "Tea":\n  - /url: /kind=\\w+/'),
    (root) =>
      expect(root.getByRole('main')).toMatchAriaSnapshot('- region "Offers":\n  - heading "Small print" [level=3]'),
    (root) => expect(root.getByRole('form')).toMatchAriaSnapshot('- radiogroup "Payment":\n  - radio "Card" [checked]'),
  ]),
);

const status = (root) => root.getByRole('status').innerText();

same(
  'actions',
  4,
  titled([
    (root) => root.getByText('Back to top').click({ scroll: 'none', ...SOON }),
    (root) => root.getByTestId('send').click({ signal: AbortSignal.abort() }),
    (root) => root.getByText('Nowhere').click({ signal: AbortSignal.timeout(200) }),
    (root) => root.getByText('Redeem').click(SOON),
    (root) =>
      root
        .getByTestId('send')
        .click({ trial: true })
        .then(() => status(root)),
    (root) =>
      root
        .getByTestId('send')
        .click({ steps: 4, scroll: 'none' })
        .then(() => status(root)),
    (root) => root.getByTestId('card').hover(),
    (root) =>
      root
        .getByLabel('Name')
        .fill('Grace')
        .then(() => root.getByLabel('Name').inputValue()),
    (root) =>
      root
        .getByText('Mail:')
        .fill('a@example.org')
        .then(() => root.getByLabel('Mail:').inputValue()),
    (root) =>
      root
        .getByLabel('Name')
        .focus()
        .then(() => root.getByLabel('Name').blur())
        .then(() => expect(root.getByLabel('Name')).not.toBeFocused()),
    (root) =>
      root
        .getByLabel('Day')
        .fill('2021-12-31')
        .then(() => root.getByLabel('Day').inputValue()),
    (root) => root.getByLabel('Size').selectOption('Small'),
    (root) =>
      root
        .getByLabel('Cash')
        .check()
        .then(() => root.getByLabel('Card', { exact: true }).isChecked()),
    (root) =>
      root
        .getByText('Newsletter')
        .check()
        .then(() => root.getByLabel('Newsletter').isChecked()),
    (root) =>
      root
        .getByText('Back to top')
        .click()
        .then(() => status(root)),
  ]),
);

const count = (role, options) => (root) => root.getByRole(role, options).count();

/** Each has its question, Playwright's answer, and that of hands. */
const DIFFERENCES = {
  'a search box is a textbox too': [count('textbox', { name: 'Find' }), 0, 1],
  'a grid is a table too': [count('table'), 1, 2],
  'a grid cell is a cell too': [count('cell'), 4, 6],
  'a radio group is a group too': [count('group'), 2, 3],
  'a switch is a button too': [count('button', { name: 'Express' }), 0, 1],
  'the parts of a date field have nodes': [count('spinbutton'), 1, 4],
  'a figure has a caption': [count('caption'), 1, 2],
  'a row group has no node': [count('rowgroup'), 3, 'fails'],
  'a closed select has no options': [count('option'), 2, 0],
  'a hidden element has no node': [count('paragraph', { includeHidden: true }), 6, 5],
  'getByText leaves out what is hidden': [(root) => root.getByText('Secret offer').count(), 1, 0],
  'getByText finds the value of a field': [(root) => root.getByText('Ada').count(), 0, 1],
  'getByText finds the name of a picture': [(root) => root.getByText('A teapot').count(), 0, 1],
  'getByTestId finds an id': [(root) => root.getByTestId('intro').count(), 0, 1],
  'textContent parts blocks': [(root) => root.getByRole('navigation').textContent(), 'TeaCake', 'Tea Cake'],
  'textContent gives a value': [(root) => root.getByLabel('Name').textContent(), '', 'Ada'],
  'getAttribute has no HTML': [(root) => root.getByText('Cake').getAttribute('href'), '#cake', 'fails'],
  'blur moves the focus on': [
    async (root) => {
      await root.getByLabel('Name').focus();
      await root.getByLabel('Name').blur();
      await expect(root.getByLabel('Mail:')).toBeFocused(SOON);
      return 'focused';
    },
    'fails',
    'focused',
  ],
  'a snapshot leaves out landmarks and addresses': [
    async (root) => /navigation|\/url/.test(await root.getByRole('navigation').ariaSnapshot()),
    true,
    false,
  ],
};

test('should differ from Playwright as the migration page says', async ({ desktop }) => {
  const entries = Object.entries(DIFFERENCES);
  const answers = (index) => Object.fromEntries(entries.map(([title, parts]) => [title, parts[index]]));
  expect(await askBoth(desktop, Object.entries(answers(0)))).toEqual({ playwright: answers(1), hands: answers(2) });
});
