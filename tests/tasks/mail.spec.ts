import { task } from './task.js';

const LOCAL_ACCOUNT = {
  'mail.accountmanager.accounts': 'account1',
  'mail.accountmanager.localfoldersserver': 'server1',
  'mail.account.account1.server': 'server1',
  'mail.account.account1.identities': 'id1',
  'mail.server.server1.type': 'none',
  'mail.server.server1.hostname': 'Local Folders',
  'mail.server.server1.userName': 'nobody',
  'mail.identity.id1.useremail': 'tester@example.org',
  'mail.identity.id1.valid': true,
  'mail.shell.checkDefaultClient': false,
  'mailnews.start_page.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
};

task('thunderbird', 'Gecko', 'Save an urgent draft, from submenus', async ({ desktop, files }) => {
  const lines = Object.entries(LOCAL_ACCOUNT).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  files.write('mail/user.js', lines.join(''));
  const app = await desktop.launch('thunderbird', { args: ['--profile', 'mail', '--offline'], timeout: 60_000 });
  await app.getByRole('button', { name: 'New Message' }).click({ timeout: 30_000 });
  const draft = app.window({ title: 'Write' });
  await draft.getByRole('textbox', { name: 'Subject' }).fill('Tea', { timeout: 30_000 });
  await draft.menu('Options', 'Priority', 'Highest').click();
  await draft.menu('File', 'Save As', 'Draft').click();
  await files.expectOutput('grep', '-rhE', '^(Subject|X-Priority):', 'mail/Mail').toMatch(/Highest.*Subject: Tea/s);
});
