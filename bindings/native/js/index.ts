// binary-curves-native. Importing it switches this thread's binary-curves to the native core.
import { dirname, join } from 'node:path';
import { CORE_ID } from '../../js/src/generated/core-id.js';
import { ADD_ON, importedAddOn } from '../../js/src/runtime/add-on.js';
import { loadAddOn, unsupported } from './host.js';

function find(file: string): string | undefined {
  try {
    return require.resolve(file);
  } catch {
    return undefined;
  }
}

/** Points and prepared keys cross in core's own form, so both packages must hold the very same core. */
function checkVersion(mainManifest: string): void {
  const ours = require('./package.json').version;
  const theirs = require(mainManifest).version;
  if (ours !== theirs) {
    throw unsupported(
      `version ${ours} needs binary-curves ${ours}, but ${theirs} is installed: install equal versions`,
    );
  }
  const idFile = find(join(dirname(mainManifest), 'dist/cjs/generated/core-id.js'));
  if (!idFile || require(idFile).CORE_ID !== CORE_ID) {
    throw unsupported(`it and binary-curves are different builds of version ${ours}: pack both from one checkout`);
  }
}

// A program that has bundled binary-curves need not have it installed.
const mainManifest = find('binary-curves/package.json');
if (mainManifest) checkVersion(mainManifest);
if (!importedAddOn()) {
  const addOn = loadAddOn();
  // With no carry-less multiply in the processor, WebAssembly's kernels are several times as fast as the native core.
  const isSlower = addOn.backend === 'portable' && typeof WebAssembly === 'object';
  if (!isSlower || process.env.BINARY_CURVES_BACKEND) {
    Object.defineProperty(globalThis, ADD_ON, { value: addOn, configurable: true });
  }
}
