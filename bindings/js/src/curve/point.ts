import { invalidArgument, readBytes, typeOf } from '../boundary/arguments.js';
import { identity, toHex } from '../boundary/identity.js';
import { readChoice } from '../boundary/options.js';
import { Hash } from '../generated/options.js';
import { joinFields } from '../runtime/fields.js';
import { randomBytes } from '../runtime/random.js';
import { hashHere } from './call.js';
import type { CurveData } from './curve-data.js';
import { readPointFormat, readPublicKey } from './key-checks.js';
import { readScalar } from './scalar.js';
import type * as api from './types.js';

// Core trusts a point's internal form without validating it again, so only this file may make a point.
const MADE_HERE = {};
// A Proxy forwards this property, though not a private field.
const SELF = Symbol();
// Registered, so that the copies of the package from `import` and `require` know each other's points.
const GROUP = Symbol.for('binary-curves.group');

type Branded = { [SELF]?: object; [GROUP]?: string } | null | undefined;

let salt: Uint8Array | undefined;

/** A point may be a secret, or a guessable multiple, so it shows only as a salted hash. */
function fingerprint(curve: CurveData, point: api.Point): string {
  salt ??= randomBytes(16);
  const encoding = point.toBytes();
  const parts = joinFields([salt, curve.parameters, encoding]);
  const digest = hashHere(curve, parts, { operation: 'digest', hash: readChoice('sha256', 'hash', Hash) });
  for (const secret of [encoding, parts]) secret.fill(0);
  return toHex(digest.subarray(16));
}

export function createPointClass(curve: CurveData): api.PointClass {
  const group = `${curve.name} ${curve.parameters}`;
  let base: Point | undefined;
  let zero: Point | undefined;
  const wrap = (wire: Uint8Array): Point => new Point(MADE_HERE, wire);
  const shown = identity("send a Point's toBytes()", (point: Point) => ({
    curve: curve.name,
    fingerprint: fingerprint(curve, point),
  }));

  class Point implements api.Point {
    readonly #wire: Uint8Array;

    constructor(token: object, wire: Uint8Array) {
      if (token !== MADE_HERE) throw invalidArgument('Point has no constructor: use Point.fromBytes()');
      this.#wire = wire;
      Object.defineProperty(this, 'identity', shown);
      Object.freeze(Object.defineProperty(this, SELF, { value: this }));
    }

    get [GROUP](): string {
      return group;
    }

    static [Symbol.hasInstance](value: unknown): value is Point {
      return (value as Branded)?.[GROUP] === group;
    }

    static get BASE(): Point {
      base ??= wrap(curve.call('point_base', []));
      return base;
    }

    static get ZERO(): Point {
      zero ??= Point.fromBytes(Uint8Array.of(0));
      return zero;
    }

    static fromBytes(bytes: Uint8Array): Point {
      const view = readBytes(bytes, 'publicKey');
      const isZero = view.length === 1 && view[0] === 0;
      return wrap(curve.call('point_from_bytes', [isZero ? view : readPublicKey(curve, view)]));
    }

    add(other: api.Point): Point {
      return wrap(curve.call('point_add', [Point.#wireOf(this), Point.#wireOf(other)]));
    }

    subtract(other: api.Point): Point {
      return this.add(wrap(curve.call('point_negate', [Point.#wireOf(other)])));
    }

    negate(): Point {
      return wrap(curve.call('point_negate', [Point.#wireOf(this)]));
    }

    double(): Point {
      return this.add(this);
    }

    multiply(scalar: Uint8Array): Point {
      const wire = Point.#wireOf(this);
      if (base && wire === base.#wire) return wrap(curve.call('point_multiply_base', [readScalar(scalar)]));
      return wrap(curve.call('point_multiply', [wire, readScalar(scalar)]));
    }

    equals(other: api.Point): boolean {
      return curve.call('point_equals', [Point.#wireOf(this), Point.#wireOf(other)])[0] === 1;
    }

    isZero(): boolean {
      return this.equals(Point.ZERO);
    }

    toBytes(format?: api.PointFormat): api.Bytes {
      return curve.call('point_to_bytes', [Point.#wireOf(this)], readPointFormat(format));
    }

    static #wireOf(other: unknown): Uint8Array {
      const self = (other as Branded)?.[SELF];
      if (self && #wire in self) return self.#wire;
      // Another copy's point is validated, as its internal form may not be ours.
      if (other instanceof Point) return Point.fromBytes(other.toBytes()).#wire;
      const got = typeOf(other) === 'Object' ? 'another object: is it a point of another curve?' : typeOf(other);
      throw invalidArgument(`expected a Point of ${curve.name}, got ${got}`, 'ARGUMENT_TYPE');
    }
  }

  return Object.freeze(Point);
}
