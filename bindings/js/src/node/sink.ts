// The stream side of `Sign` and `Verify`.
import { builtinModule } from '../runtime/builtin-module.js';
import { type Encoding, withBytes } from './encodings.js';
import { nodeError } from './errors.js';

type Chunk = string | ArrayBufferView;
type Done = () => void;

interface PlainSink {
  write(chunk: Chunk, encoding?: Encoding | Done, done?: Done): boolean;
  end(chunk?: Chunk | Done, encoding?: Encoding | Done, done?: Done): this;
}

/** A `Writable` where Node's streams exist. Elsewhere it has only `write` and `end`. */
export type Sink = typeof globalThis extends { process: { stdin: { pipe(destination: infer Stream): unknown } } }
  ? Stream & PlainSink
  : PlainSink;

export function createSink(update: (data: unknown, encoding?: unknown) => void, options?: object): Sink {
  const Writable = builtinModule('node:stream')?.Writable;
  if (!Writable) return createPlainSink(update) as Sink;
  const write = (chunk: unknown, encoding: unknown, done: Done): void => {
    update(chunk, encoding);
    done();
  };
  return new Writable({ ...options, write }) as unknown as Sink;
}

function createPlainSink(update: (data: unknown) => void): PlainSink {
  let hasEnded = false;
  const callBack = (args: unknown[]): void => {
    const done = args.find((argument) => typeof argument === 'function');
    if (done) queueMicrotask(done as Done);
  };
  function write(chunk: unknown, encoding: unknown): void {
    if (chunk === null) throw nodeError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
    if (hasEnded) throw nodeError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');
    if (typeof chunk === 'string') withBytes(chunk, 'chunk', encoding, update);
    else update(chunk);
  }
  return {
    write(chunk, encoding, done) {
      write(chunk, encoding);
      callBack([encoding, done]);
      return true;
    },
    end(chunk, encoding, done) {
      if (chunk !== undefined && chunk !== null && typeof chunk !== 'function') write(chunk, encoding);
      hasEnded = true;
      callBack([chunk, encoding, done]);
      return this;
    },
  };
}
