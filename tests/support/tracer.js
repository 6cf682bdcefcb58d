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

  /**
   * Takes a module's bytes, or a list of those and its kernel's.
   * `Host` is a class like `Player`, for a module that is not the package's.
   */
  constructor(wasm, Host = Player) {
    const compile = (bytes) => new WebAssembly.Module(instrument(bytes));
    this.#compiled = Array.isArray(wasm) ? wasm.map(compile) : compile(wasm);
    this.#player = new Host(this.#compiled);
  }

  /**
   * The trace of `calls` from a state of memory, and where they were stopped if they reached `limit` events.
   * That is the trace of one part; `all` has every part's.
   */
  trace(state, calls, limit = 0n, part = 0) {
    const { exports, parts = [exports] } = this.#player.restore(state);
    for (const each of parts) each.trace_hash.value = each.trace_length.value = each.trace_limit.value = 0n;
    parts[part].trace_limit.value = limit;
    let stack;
    try {
      this.#player.play(calls);
    } catch (error) {
      if (parts[part].trace_length.value !== limit) throw error;
      stack = error.stack;
      this.#player = new this.#player.constructor(this.#compiled);
    }
    const all = parts.map((each) => ({ hash: each.trace_hash.value, length: each.trace_length.value }));
    return { ...all[part], all, stack };
  }

  /** Undefined if every run has the first one's trace. Otherwise, a description of the first event that differs. */
  findLeak(state, [first, ...others]) {
    const { all } = this.trace(state, first.calls);
    if (all[0].length === 0n) throw new Error('nothing was traced');
    for (const other of others) {
      const part = this.trace(state, other.calls).all.findIndex(({ hash }, index) => hash !== all[index].hash);
      if (part >= 0) return this.#describe(state, first, other, part, all[part].length);
    }
    return undefined;
  }

  #describe(state, first, other, part, length) {
    const upTo = ({ calls }, limit) => this.trace(state, calls, limit, part);
    let [same, different] = [0n, length + 1n];
    while (different - same > 1n) {
      const middle = (same + different) / 2n;
      if (upTo(first, middle).hash === upTo(other, middle).hash) same = middle;
      else different = middle;
    }
    const frames = upTo(first, different).stack?.split('\n').slice(2, 8) ?? [];
    return [`${first.label} and ${other.label} differ at event ${different} of ${length}`, ...frames].join('\n');
  }
}
