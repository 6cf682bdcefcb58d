// All that the tests, the benchmarks and the demo may use of the build. Importing it needs nothing installed.
export { addOnFolder, buildAddOn } from './add-on.js';
export { buildRelease, libraryFile, platformNamed } from './release.js';
export { CROSS_ORIGIN_ISOLATED, chromiumPath, findProgram, launchChromium, serveFolder } from './tools/browser.js';
export { withEmcc } from './tools/emscripten.js';
export { findNode26 } from './tools/node-26.js';
export { fail, outputOf, root, run, write } from './tools/shell.js';
export { BARE_TARGET, hasLibraries, rustEnvironment } from './tools/toolchain.js';
export { launchWebKit, webkitPath } from './tools/webkit.js';
