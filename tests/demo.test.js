// Drives the built page in headless Chromium, served under a sub-path with no special headers.
// Each part of the page has its suite in demo/. They load here, so that they share one build and one browser.
import './demo/split.js';
import './demo/exchange.js';
import './demo/benchmark.js';
import './demo/keys.js';
import './demo/key-files.js';
import './demo/signing.js';
import './demo/whole-page.js';
