import { MARKUP } from './session.js';

export const sampleReport = (rows = []) => ({
  version: 1,
  environment: { cpu: MARKUP, runtime: 'native', backend: 'pclmul' },
  results: [
    ['binary-curves', 'sect283k1', 'ecdh', 'default', 1, 12_300],
    ['binary-curves', 'sect283k1', 'ecdh', 'compressed key', 1, 1000],
    ['binary-curves', 'sect409k1', 'multiply', 'tnaf, w = 4', 1, 23_400],
    ['binary-curves', 'sect409k1', 'multiply', 'tnaf, w = 5', 1, 1000],
    ['binary-curves', 'sect409k1', 'ecdh', 'split', 2, 34_500],
    ['openssl', 'X25519', 'ecdh', 'default', 1, 45_600],
    ...rows,
  ].map(([library, curve, operation, variant, threads, nanoseconds]) => {
    return { library, curve, operation, variant, threads, nanoseconds };
  }),
});
