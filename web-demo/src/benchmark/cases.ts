// What the benchmark times. Every answer is checked first, and calls go round several peers' keys.
import type { Curve } from 'binary-curves';
import { algorithmsFor, multiplyVartime, optionsFor } from 'binary-curves/lab';
import { createPool } from 'binary-curves/workers';
import { sameBytes } from '../shared/hex.js';
import { type Label, OURS, WINDOW } from './report.js';

const PEERS = 8;
const PAIRS_PER_WORKER = 32;

export interface Case {
  label: Label;
  run(call: number): unknown;
  /** The operations in one run, if more than one. */
  size?: number;
}

export const WEB_CRYPTO_CURVES = {
  'P-256': { name: 'ECDH', namedCurve: 'P-256' },
  X25519: { name: 'X25519' },
};

function labelOf(curve: Curve, operation: string, variant = 'default', threads = 1): Label {
  return { library: OURS, curve: curve.name, operation, variant, threads };
}

function check(label: Label, actual: unknown, expected: Uint8Array): void {
  if (actual instanceof Uint8Array && sameBytes(actual, expected)) return;
  throw new Error(`${label.library} gave a wrong answer on ${label.curve} (${label.variant})`);
}

/** Pairs of keys, and the first pair's secret as the other side computes it. */
function inputsOn(curve: Curve) {
  const keys = Array.from({ length: PEERS + 1 }, () => curve.keygen());
  const pairAt = (call: number) => {
    const index = call % PEERS;
    return { secretKey: keys[index].secretKey, publicKey: keys[index + 1].publicKey };
  };
  const argumentsAt = (call: number) => [pairAt(call).secretKey, pairAt(call).publicKey] as const;
  return { pairAt, argumentsAt, expected: curve.computeSecret(keys[1].secretKey, keys[0].publicKey) };
}

export function curveCase(curve: Curve): Case {
  const { argumentsAt, expected } = inputsOn(curve);
  const label = labelOf(curve, 'ecdh');
  const run = (call: number) => curve.computeSecret(...argumentsAt(call));
  check(label, run(0), expected);
  return { label, run };
}

export function algorithmCases(curve: Curve): Case[] {
  const { argumentsAt } = inputsOn(curve);
  const [scalar, point] = argumentsAt(0);
  const expected = curve.Point.fromBytes(point).multiply(scalar).toBytes();
  return algorithmsFor(curve).map((algorithm) => {
    const hasWindow = optionsFor(curve, algorithm).windows.length > 0;
    const label = labelOf(curve, 'multiply', hasWindow ? `${algorithm}, w = ${WINDOW}` : algorithm);
    const run = (call: number) => multiplyVartime(curve, ...argumentsAt(call), { algorithm, window: WINDOW });
    check(label, run(0), expected);
    return { label, run };
  });
}

/** The pools last as long as the worker that runs the benchmark. */
export async function workerCases(curve: Curve): Promise<Case[]> {
  const { pairAt, argumentsAt, expected } = inputsOn(curve);
  const cases: Case[] = [];
  for (const workers of [1, 2, 4, 8].filter((count) => count <= Math.max(2, navigator.hardwareConcurrency))) {
    const pool = await createPool({ workers });
    if (workers === 2) {
      const label = labelOf(curve, 'ecdh', 'split', 2);
      const run = (call: number) => pool.computeSecret(curve, ...argumentsAt(call));
      check(label, await run(0), expected);
      cases.push({ label, run });

      const syncLabel = labelOf(curve, 'ecdh', 'sync', 2);
      const runSync = (call: number) => pool.computeSecretSync(curve, ...argumentsAt(call));
      check(syncLabel, runSync(0), expected);
      cases.push({ label: syncLabel, run: runSync });
    }
    const pairs = Array.from({ length: workers * PAIRS_PER_WORKER }, (_, index) => pairAt(index));
    const label = labelOf(curve, 'ecdh', 'batch', workers);
    const run = () => pool.computeSecrets(curve, pairs);
    check(label, (await run())[0], expected);
    cases.push({ label, run, size: pairs.length });
  }
  return cases;
}

/** Undefined where the browser lacks the curve, or lacks WebCrypto, as on a page served over plain HTTP. */
export async function webCryptoCase(curve: string, algorithm: { name: string }): Promise<Case | undefined> {
  const generate = async () => (await crypto.subtle.generateKey(algorithm, false, ['deriveBits'])) as CryptoKeyPair;
  const keys = await Promise.all(Array.from({ length: PEERS + 1 }, generate)).catch(() => undefined);
  if (!keys) return undefined;
  const derive = (own: number, peer: number) =>
    crypto.subtle.deriveBits({ name: algorithm.name, public: keys[peer].publicKey }, keys[own].privateKey, 256);
  const label = { library: 'WebCrypto', curve, operation: 'ecdh', variant: 'default', threads: 1 };
  check(label, new Uint8Array(await derive(0, 1)), new Uint8Array(await derive(1, 0)));
  return { label, run: (call) => derive(call % PEERS, (call % PEERS) + 1) };
}
