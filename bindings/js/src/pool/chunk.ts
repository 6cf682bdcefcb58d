// A chunk is several calls of one operation in one job. Its output lists their outcomes, each as four little-endian
// bytes that hold the length of an output, which follows, or −1 − the number of a failure. parallel.rs writes that too.
import type { Bytes } from '../curve/types.js';
import { splitFields } from '../runtime/fields.js';
import type { Instance, Outcome } from '../runtime/instance.js';
import { type Work, wipe } from './protocol.js';

const STATUS_BYTES = 4;

/** A worker's side of a job. */
export function runCalls(instance: Pick<Instance, 'call'>, operation: string, work: Work): Outcome {
  const { calls, options } = work;
  const fields = splitFields(work.input);
  if (calls === 1) return instance.call(operation, fields, options);

  const shared = fields.splice(0, work.sharedFields);
  const fieldsPerCall = fields.length / calls;
  const outcomes: Outcome[] = [];
  try {
    for (let start = 0; start < fields.length; start += fieldsPerCall) {
      outcomes.push(instance.call(operation, shared.concat(fields.slice(start, start + fieldsPerCall)), options));
    }
    return joinOutcomes(outcomes);
  } finally {
    outcomes.forEach(wipe);
  }
}

function joinOutcomes(outcomes: readonly Outcome[]): Bytes {
  let length = 0;
  for (const outcome of outcomes) length += STATUS_BYTES + (typeof outcome === 'number' ? 0 : outcome.length);
  const joined = new Uint8Array(length);
  const statuses = new DataView(joined.buffer);
  let offset = 0;
  for (const outcome of outcomes) {
    statuses.setInt32(offset, typeof outcome === 'number' ? -1 - outcome : outcome.length, true);
    offset += STATUS_BYTES;
    if (typeof outcome === 'number') continue;
    joined.set(outcome, offset);
    offset += outcome.length;
  }
  return joined;
}

/** Copies each output to an array of its own. */
export function splitOutcomes(joined: Bytes): Outcome[] {
  const statuses = new DataView(joined.buffer, joined.byteOffset);
  const outcomes: Outcome[] = [];
  for (let offset = 0; offset < joined.length; ) {
    const status = statuses.getInt32(offset, true);
    offset += STATUS_BYTES;
    outcomes.push(status < 0 ? -1 - status : joined.slice(offset, offset + status));
    offset += Math.max(status, 0);
  }
  return outcomes;
}
