import { expect, task } from './task.js';

/** A PDF with one line on each page. */
function pdfOf(...lines) {
  const pageId = (index) => 4 + 2 * index;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${lines.length} /Kids [${lines.map((_, index) => `${pageId(index)} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...lines.flatMap((line, index) => {
      const content = `BT /F 24 Tf 40 300 Td (${line}) Tj ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 300 400] /Resources << /Font << /F 3 0 R >> >> /Contents ${pageId(index) + 1} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let [body, offsets] = ['%PDF-1.4\n', ''];
  for (const [index, object] of objects.entries()) {
    offsets += `${`${body.length}`.padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  return `${body}xref\n0 ${size}\n0000000000 65535 f \n${offsets}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
}

task('qpdfview', 'Qt 5, 6', 'Turn the page, and save a copy', async ({ desktop, files }) => {
  const app = await desktop.launch('qpdfview', { args: [files.write('a.pdf', pdfOf('Tea', 'Cake'))] });
  await app.getByRole('button', { name: 'Next page' }).click();
  await expect(app.getByRole('spinbutton')).toHaveValue(/^2/);
  await app.menu('File', 'Save copy').click();
  await app.getByRole('dialog').getByLabel(/name:/i).fill(files.path('b.pdf'));
  await app.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await files.expect('b.pdf').toContain('(Cake)');
});

task('pdfarranger', 'GTK 3', 'Rotate all pages', async ({ desktop, files }) => {
  files.write('.config/pdfarranger/config.ini', '[preferences]\ncontent-loss-warning = False\n');
  const app = await desktop.launch('pdfarranger', { args: [files.write('a.pdf', pdfOf('Tea', 'Cake'))] });
  await app.getByRole('status', { name: '/ 2' }).waitFor();
  await app.window().press('Control+A');
  await app.window().press('Control+ArrowRight');
  await app.window().press('Control+Shift+S');
  await app.getByRole('textbox', { name: 'Name' }).fill(files.path('b.pdf'));
  await app.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await files.expect('b.pdf', 'latin1').toMatch(/\/Rotate 90.*\/Rotate 90/s);
});
