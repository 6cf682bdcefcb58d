// binary-curves-native. Importing it switches this thread's binary-curves to the native core.
//
// Every `require` here names a fixed file, so that a bundler can follow it.
import { CORE_ID } from '../../js/src/generated/core-id.js';
import { ADD_ON, importedAddOn } from '../../js/src/runtime/add-on.js';
import { addOnFailure, NativeHost } from '../../js/src/runtime/native-host.js';

const { version, os, cpu } = require('./package.json');

function load(): NativeHost {
  const [built, running] = [`${os} ${cpu}`, `${process.platform} ${process.arch}`];
  if (built !== running) {
    throw addOnFailure(
      `this copy is built for ${built}, not for ${running}: run npm run pack:native on such a machine`,
    );
  }
  try {
    return new NativeHost(require('./core.node'));
  } catch (cause) {
    const { code, message } = cause as { code?: string; message: string };
    const advice =
      code === 'ERR_DLOPEN_FAILED'
        ? 'It needs the C library that it was built with: run npm run pack:native on a system like this'
        : 'If this is a bundle, see docs/native.md';
    throw addOnFailure(`the native core could not start (${message.split('\n')[0]}). ${advice}`, cause);
  }
}

/** Points and prepared keys cross in core's own form, so the package beside the binary must hold the very same core. */
function checkVersion(binaryPath: string): void {
  const beside = process.getBuiltinModule('node:module').createRequire(binaryPath);
  const read = (file: string) => {
    try {
      return beside(file);
    } catch {
      return undefined;
    }
  };
  const theirs = read('binary-curves/package.json')?.version;
  // A program that has bundled binary-curves need not have it installed.
  if (!theirs) return;
  if (theirs !== version) {
    throw addOnFailure(
      `version ${version} needs binary-curves ${version}, but ${theirs} is installed: install equal versions`,
    );
  }
  const idFile = beside
    .resolve('binary-curves/package.json')
    .replace(/package\.json$/, 'dist/cjs/generated/core-id.js');
  if (read(idFile)?.CORE_ID !== CORE_ID) {
    throw addOnFailure(`it and binary-curves are different builds of version ${version}: pack both from one checkout`);
  }
}

if (!importedAddOn()) {
  const addOn = load();
  checkVersion(addOn.compiled());
  // With no carry-less multiply in the processor, WebAssembly's kernels are several times as fast as the native core.
  const isSlower = addOn.backend === 'portable' && typeof WebAssembly === 'object';
  if (!isSlower || process.env.BINARY_CURVES_BACKEND) {
    Object.defineProperty(globalThis, ADD_ON, { value: addOn, configurable: true });
  }
}
