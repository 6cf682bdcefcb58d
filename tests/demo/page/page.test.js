// Drives the built page in headless Chromium, served under a sub-path with no special headers.
// Each part of the page has its suite in demo/. They load here, so that they share one build and one browser.
import './split.js';
import './exchange.js';
import './benchmark.js';
import './keys.js';
import './key-files.js';
import './signing.js';
import './whole-page.js';
