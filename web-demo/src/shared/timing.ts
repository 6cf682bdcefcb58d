// Browsers round their clocks to 0.1 ms or worse, so nothing here is timed once: a sample repeats a call for many ticks.

const TICKS_PER_SAMPLE = 25;
const LONGEST_SAMPLE_MS = 200;

let tickMs: number | undefined;

/** The smallest step that this thread's clock was seen to take. */
export function clockTickMs(): number {
  tickMs ??= Math.min(...Array.from({ length: 3 }, waitForTick));
  return tickMs;
}

function waitForTick(): number {
  const start = performance.now();
  let now = start;
  while (now === start) now = performance.now();
  return now - start;
}

export interface Sample {
  /** For one call. */
  meanMs: number;
  calls: number;
}

/** Repeats `run`, awaiting it if it gives a promise, for at least `atLeastMs` and longer on a coarse clock. */
export async function sample(run: (call: number) => unknown, atLeastMs: number, fewestCalls = 1): Promise<Sample> {
  const lengthMs = Math.max(atLeastMs, Math.min(TICKS_PER_SAMPLE * clockTickMs(), LONGEST_SAMPLE_MS));
  const start = performance.now();
  let elapsed = 0;
  let calls = 0;
  while (elapsed < lengthMs || calls < fewestCalls) {
    const result = run(calls++);
    if (result instanceof Promise) await result;
    elapsed = performance.now() - start;
  }
  return { meanMs: elapsed / calls, calls };
}

/** Lets the page paint and answer input. Unlike a timer, a message is not slowed in a background tab. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

export function formatMs(ms: number): string {
  const rounded = Number(ms.toPrecision(3));
  return rounded >= 1 ? `${rounded}\u00a0ms` : `${Number((1000 * rounded).toFixed(1))}\u00a0µs`;
}

export function formatNs(nanoseconds: number): string {
  return formatMs(nanoseconds / 1e6);
}
