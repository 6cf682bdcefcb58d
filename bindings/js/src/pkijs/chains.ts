// While it looks for a certificate's issuer, PKI.js drops every error, and reports only that it found no path.
import { CertificateChainValidationEngine, getCrypto } from 'pkijs';
import { BinaryCurvesError } from '../boundary/errors.js';
import { Engine } from './engine.js';

let isInstalled = false;

/**
 * Makes that search fail with our error, such as a curve that was not given, if it found no issuer. No method of an
 * engine is called outside its `catch`, so the search itself is wrapped. Under any other engine it runs as before.
 */
export function reportErrorsInChains(): void {
  if (isInstalled) return;
  isInstalled = true;
  const { prototype } = CertificateChainValidationEngine;
  const { defaultFindIssuer } = prototype;

  prototype.defaultFindIssuer = async function (certificate, validation, engine = getCrypto(true)) {
    if (!(engine instanceof Engine)) return defaultFindIssuer.call(this, certificate, validation, engine);
    let failure: BinaryCurvesError | undefined;
    const watcher: Engine = Object.create(engine);
    watcher.verifyWithPublicKey = (...args) =>
      engine.verifyWithPublicKey(...args).catch((error) => {
        if (error instanceof BinaryCurvesError) failure ??= error;
        throw error;
      });
    const issuers = await defaultFindIssuer.call(this, certificate, validation, watcher);
    if (failure && issuers.length === 0) throw failure;
    return issuers;
  };
}
