// Runs a module under tests/instrument, which explains what a trace holds.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { rustEnvironment } from '../../bindings/build/index.js';
import { root } from './node.js';
import { Player } from './replay.js';

let tool;

function buildTool() {
  const env = rustEnvironment();
  // Beside the finisher, the libraries that both use have the features that the build has compiled already.
  const packages = ['-p', 'binary-curves-instrument', '-p', 'binary-curves-module-finisher'];
  execFileSync('cargo', ['build', '--quiet', ...packages], { cwd: root, env });
  return join(resolve(root, env.CARGO_TARGET_DIR ?? 'target'), 'debug/binary-curves-instrument');
}

export function instrument(wasm) {
  tool ??= buildTool();
  return execFileSync(tool, { input: wasm, maxBuffer: 1 << 26 });
}

export class Tracer {
  #compiled;
  #player;

  /** `Host` is a class like `Player`, for a module that is not the package's. */
  constructor(wasm, Host = Player) {
    this.#compiled = new WebAssembly.Module(instrument(wasm));
    this.#player = new Host(this.#compiled);
  }

  /** The trace of `calls` from a state of memory, and where they were stopped if they reached `limit` events. */
  trace(state, calls, limit = 0n) {
    const { trace_hash, trace_length, trace_limit } = this.#player.restore(state).exports;
    [trace_hash.value, trace_length.value, trace_limit.value] = [0n, 0n, limit];
    let stack;
    try {
      this.#player.play(calls);
    } catch (error) {
      if (trace_length.value !== limit) throw error;
      stack = error.stack;
      this.#player = new this.#player.constructor(this.#compiled);
    }
    return { hash: trace_hash.value, length: trace_length.value, stack };
  }

  /** Undefined if every run has the first one's trace. Otherwise, a description of the first event that differs. */
  findLeak(state, [first, ...others]) {
    const { hash, length } = this.trace(state, first.calls);
    if (length === 0n) throw new Error('nothing was traced');
    const other = others.find(({ calls }) => this.trace(state, calls).hash !== hash);
    if (!other) return undefined;

    let [same, different] = [0n, length + 1n];
    while (different - same > 1n) {
      const middle = (same + different) / 2n;
      if (this.trace(state, first.calls, middle).hash === this.trace(state, other.calls, middle).hash) same = middle;
      else different = middle;
    }
    const frames = this.trace(state, first.calls, different).stack?.split('\n').slice(2, 8) ?? [];
    return [`${first.label} and ${other.label} differ at event ${different} of ${length}`, ...frames].join('\n');
  }
}
