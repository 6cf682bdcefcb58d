import { check } from './check.js';
import * as entries from './entries.js';

const createWorker = () => new Worker(new URL('./pool-worker.js', import.meta.url), { type: 'module' });

function run() {
  if (location.search !== '?inWorker')
    return check(entries, location.search === '?createWorker' ? { createWorker } : {});
  return new Promise((resolve) => {
    new Worker('in-worker.js', { type: 'module' }).onmessage = ({ data }) => resolve(data);
  });
}

const complaints = [];
addEventListener('securitypolicyviolation', ({ violatedDirective }) => {
  complaints.push(`violated ${violatedDirective}`);
  console.error(complaints.at(-1));
});

// WebKit's driver cannot read the console, so it asks for this.
globalThis.report = run().then((outcomes) => {
  console.log(JSON.stringify(outcomes));
  return { outcomes, complaints };
});
