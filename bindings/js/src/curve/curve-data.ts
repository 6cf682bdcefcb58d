// What stands behind a `Curve`, for the package's own entry points.
import { invalidArgument, wrongType } from '../boundary/arguments.js';
import { unwrap } from '../boundary/failures.js';
import type { Exports } from '../generated/modules/width3.js';
import { decodeHex } from '../runtime/decode.js';
import type { Outcome } from '../runtime/instance.js';
import type { FieldsOf, Operation, OptionsOf, WasmModule } from '../runtime/module.js';
import type { Bytes, Curve } from './types.js';

/** The exports that the module of every curve has. */
export type CurveExports = Exports;
export type CurveModule = WasmModule<CurveExports>;

/** An operation's fields after the curve's parameters. */
export type FieldsOnCurve<Name extends Operation> =
  FieldsOf<Name> extends readonly [unknown, ...infer Rest extends Uint8Array[]] ? Readonly<Rest> : never;

/** What core says of a curve: at build time for the named ones, at run time for the others. */
export interface CurveFacts {
  readonly name: string;
  readonly oid: string | undefined;
  readonly securityBits: number;
  readonly order: bigint;
  readonly cofactor: bigint;
  readonly fieldBytes: number;
  /** The parameters in core's own byte form, or that in hex. */
  readonly parameters: Uint8Array | string;
}

/** A curve's facts and its module. Modules keep no handles: every call carries the parameters as its first field. */
export class CurveData {
  readonly name: string;
  readonly fieldBytes: number;
  readonly orderBits: number;
  readonly orderBytes: number;
  readonly module: CurveModule;
  /** Its public keys are −d·G, so they must not go into the files of ECDSA. */
  declare isDstu4145?: true;
  #parameters: Uint8Array | string;

  constructor(module: CurveModule, facts: CurveFacts) {
    this.name = facts.name;
    this.fieldBytes = facts.fieldBytes;
    this.orderBits = facts.order.toString(2).length;
    this.orderBytes = Math.ceil(this.orderBits / 8);
    this.module = module;
    this.#parameters = facts.parameters;
  }

  get parameters(): Uint8Array {
    if (typeof this.#parameters === 'string') this.#parameters = decodeHex(this.#parameters);
    return this.#parameters;
  }

  /** Runs an operation on this curve, and returns its output or the number of its failure. */
  attempt<Name extends CurveExports>(
    operation: Name,
    fields: FieldsOnCurve<Name>,
    ...options: OptionsOf<Name>
  ): Outcome {
    return this.module.call(operation, [this.parameters, ...fields] as never, ...options);
  }

  /** Runs an operation on this curve, and throws its failure. */
  call<Name extends CurveExports>(operation: Name, fields: FieldsOnCurve<Name>, ...options: OptionsOf<Name>): Bytes {
    return unwrap(this.attempt(operation, fields, ...options), this.name);
  }
}

// Registered, so that a curve from `require` works with an entry point from `import`.
export const DATA = /* @__PURE__ */ Symbol.for('binary-curves.curve');
export const ECDH_DATA = /* @__PURE__ */ Symbol.for('binary-curves.ecdh');

/** Checks that an argument is a curve, and returns what stands behind it. */
export function dataOf(curve: Curve): CurveData {
  const data = (curve as { [DATA]?: CurveData } | undefined)?.[DATA];
  if (data) return data;
  if (ECDH_DATA in Object(curve)) {
    const message = `this ${curve.name} is that of binary-curves/ecdh, which only agrees keys: import it from binary-curves`;
    throw invalidArgument(message, 'ARGUMENT_TYPE');
  }
  const advice = typeof curve === 'string' ? ': look a name up with getCurve()' : '';
  throw wrongType('curve', 'a curve of binary-curves, such as sect283k1', curve, advice);
}
