// Redraws docs/performance.webp: `node native-bench/js/chart.js NATIVE.json WASM.json`, from the benchmarks' `--json` files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, launchChromium, root } from '../../bindings/build/index.js';

const CURVES = ['sect163k1', 'sect233k1', 'sect233r1', 'sect283k1', 'sect283r1'];
const [OURS, OTHERS] = ['#0b6bcb', '#98a2b3'];

/**
 * One bar for each of our curves, and for the fastest ECDH of each rival.
 * @param {string} file
 * @param {string[][]} rivals as library and curve
 * @returns {import('chart.js').ChartConfiguration<'bar'>}
 */
function chartOf(file, rivals) {
  /** @type {import('./runtimes.js').Report} */
  const { environment, results } = JSON.parse(readFileSync(file, 'utf8'));
  const bars = [...CURVES.map((curve) => ['binary-curves', curve]), ...rivals].map(([library, curve]) => {
    const times = results
      .filter((row) => row.library === library && row.curve === curve && row.operation === 'ecdh')
      .filter((row) => row.threads === 1 && ['default', 'parsed key'].includes(row.variant))
      .map((row) => row.nanoseconds);
    if (times.length === 0) fail(`${file} has no ECDH by ${library} on ${curve}`);
    return { library, curve, perSecond: 1e9 / Math.min(...times) };
  });
  bars.sort((a, b) => b.perSecond - a.perSecond);
  const text = `${environment.runtime}, ${environment.backend}: agreements per second on one thread`;
  return {
    type: 'bar',
    data: {
      labels: bars.map(({ library, curve }) => `${library} ${curve}`),
      datasets: [
        {
          data: bars.map((bar) => bar.perSecond),
          backgroundColor: bars.map((bar) => (bar.library === 'binary-curves' ? OURS : OTHERS)),
        },
      ],
    },
    options: {
      indexAxis: 'y',
      animation: false,
      responsive: false,
      plugins: { legend: { display: false }, title: { display: true, text, font: { size: 14 } } },
      scales: { y: { grid: { display: false } } },
    },
  };
}

const [native, wasm] = process.argv.slice(2);
if (!wasm) fail('Usage: node native-bench/js/chart.js NATIVE.json WASM.json');
const charts = [
  chartOf(wasm, [
    ['libsodium-wrappers', 'X25519'],
    ['@noble/curves', 'X25519'],
    ['node:crypto', 'sect283k1'],
  ]),
  chartOf(native, [
    ['crrl', 'GLS254'],
    ['openssl', 'X25519'],
    ['openssl', 'P-256'],
    ['openssl', 'sect283k1'],
  ]),
];

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 800, height: 640 } });
  await page.setContent('<canvas width="780" height="305"></canvas>'.repeat(charts.length));
  await page.addScriptTag({ path: join(root, 'node_modules/chart.js/dist/chart.umd.js') });
  await page.evaluate(`${JSON.stringify(charts)}.forEach((chart, i) => new Chart(document.body.children[i], chart))`);
  await page.screenshot({ path: join(root, 'docs/performance.webp'), quality: 80 });
  console.log('Wrote docs/performance.webp');
} finally {
  await browser.close();
}
