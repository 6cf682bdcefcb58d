import { check } from './check.js';
import * as entries from './entries.js';

chrome.runtime.onMessage.addListener((_message, _sender, reply) => {
  check(entries).then(reply);
  return true;
});
