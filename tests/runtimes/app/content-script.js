// A Chrome extension's content script. It runs the check itself, and has the service worker run it too.
import { check } from './check.js';
import * as entries from './entries.js';

Promise.all([check(entries), chrome.runtime.sendMessage('check')]).then(([contentScript, serviceWorker]) => {
  console.log(JSON.stringify({ contentScript, serviceWorker }));
});
