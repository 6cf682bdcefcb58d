// Retakes docs/demo.webp from the built page: `npm run build:demo && node web-demo/screenshot.js`.
// The times in it are real, so run it on an idle machine.
import { join } from 'node:path';
import { launchChromium, root, serveFolder } from '../bindings/build/index.js';

const server = await serveFolder(join(root, 'web-demo/dist'));
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Run on two workers' }).click();
  await page.locator('#split-check:not(:empty)').waitFor();
  await page.mouse.move(0, 0);
  const bottom = await page.locator('#split').evaluate((section) => section.getBoundingClientRect().bottom);
  await page.screenshot({
    path: join(root, 'docs/demo.webp'),
    quality: 70,
    clip: { x: 0, y: 0, width: 1200, height: bottom + 24 },
  });
  console.log(`Wrote docs/demo.webp, showing "${await page.locator('#split-headline').textContent()}".`);
} finally {
  await browser.close();
  server.close();
}
