// One ECDH in two halves. The first half also finishes validating the public key, so its failure comes first.

import { unwrap } from '../boundary/failures.js';
import { type Flag, readFlag, readOptions } from '../boundary/options.js';
import type { CurveData } from '../curve/curve-data.js';
import { readPublicKey, readSecretKey } from '../curve/key-checks.js';
import type { Bytes } from '../curve/types.js';
import { splitFields } from '../runtime/fields.js';
import { runBeside } from './beside.js';
import type { Carrier, JobResult } from './carrier.js';
import { createJob, routineOf } from './job.js';
import type { Pacer } from './pacer.js';
import { wipe } from './protocol.js';
import { callTeam, teamModule } from './team.js';

/** This thread prepares the jobs and joins the results, and two workers multiply. */
export async function computeSecretSplit(
  carrier: Carrier,
  curve: CurveData,
  keys: readonly [secretKey: Uint8Array, publicKey: Uint8Array],
  cofactor: Flag,
): Promise<Bytes> {
  const prepared = callTeam(curve, 'split_prepare', keys, cofactor);
  const jobs = splitFields(prepared).map((half) => createJob(teamModule(curve), 'split_run', [curve.parameters, half]));
  prepared.fill(0);
  // Both are awaited even if one fails, so that the other's result is wiped.
  const settled = await Promise.allSettled(jobs.map((job) => carrier.run(job)));
  try {
    const [first, second] = settled.map((half) => {
      if (half.status === 'fulfilled') return unwrap(half.value.outcome, curve.name);
      throw half.reason;
    });
    return callTeam(curve, 'split_combine', [first, second]);
  } finally {
    for (const half of settled) if (half.status === 'fulfilled') wipe(half.value.outcome);
  }
}

/** This thread runs the first half while a worker runs the second; or all of it, if no worker is free. */
export function computeSecretBeside(
  carrier: Carrier,
  pacer: Pacer,
  curve: CurveData,
  secretKey: Uint8Array,
  publicKey: unknown,
  options: { cofactor?: boolean } | undefined,
): Bytes {
  const cofactor = readFlag(readOptions(options, 'cofactor').cofactor, 'cofactor');
  const keys = [readSecretKey(curve, secretKey), readPublicKey(curve, publicKey)] as const;

  const helper = pacer.begin() ? carrier.findHelper() : undefined;
  let prepared: Bytes | undefined;
  let halves: JobResult[] = [];
  try {
    if (!helper) return curve.call('compute_secret', keys, cofactor);

    prepared = callTeam(curve, 'split_prepare', keys, cofactor);
    const [module, { parameters }] = [teamModule(curve), curve];
    const routine = routineOf(module, 'split_run');
    // Not spread: in Node 20 that takes about 2 µs, and the worker is waiting.
    halves = runBeside(helper, {
      module: routine.module,
      operation: routine.operation,
      jobs: splitFields(prepared).map((job) => [parameters, job]),
      runHere: (fields) => module.call('split_run', fields),
    });
    const [first, second] = halves.map(({ outcome }) => unwrap(outcome, curve.name));
    return callTeam(curve, 'split_combine', [first, second]);
  } finally {
    wipe(prepared);
    for (const { outcome } of halves) wipe(outcome);
    if (halves.length === 2) {
      // A worker that is asleep again has run and spun on this thread's own core, while this thread stood still.
      const wasParallel = halves[1].worker === helper?.index && helper.remote.isAwake;
      pacer.endSplit(halves[0].endMs - halves[0].startMs, wasParallel);
    } else {
      pacer.endWhole();
    }
  }
}
