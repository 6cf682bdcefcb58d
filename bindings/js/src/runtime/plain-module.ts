import type { Operations } from '../generated/operations.js';
import { cannotStart } from './engine.js';
import { type Compiled, type Instance, instantiate, type Outcome } from './instance.js';

export type Operation = keyof Operations;
export type FieldsOf<Name extends Operation> = Operations[Name]['fields'];
export type OptionsOf<Name extends Operation> = Operations[Name]['options'];

/**
 * A WebAssembly module and its one instance on this thread. Nothing is decoded or compiled before the first use.
 * binary-curves/ecdh needs no more than this, and a bundler cannot drop a class's unused methods.
 */
export class PlainModule<Exports extends Operation> {
  readonly compiled: () => Compiled;
  protected instance: Instance | undefined;

  constructor(compiled: () => Compiled) {
    this.compiled = compiled;
  }

  /** Runs an export on the given byte strings and numbers. */
  call<Name extends Exports>(operation: Name, fields: FieldsOf<Name>, ...options: OptionsOf<Name>): Outcome {
    const instance = this.instance ?? this.start();
    // Put back only after a call that returns, so that a broken instance is replaced.
    this.instance = undefined;
    const outcome = instance.call(operation, fields, options);
    this.instance = instance;
    return outcome;
  }

  protected start(): Instance {
    const compiled = this.compiled();
    try {
      return instantiate(compiled);
    } catch (cause) {
      throw cannotStart(cause);
    }
  }
}
