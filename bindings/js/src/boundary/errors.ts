import type { Reasons } from '../generated/reasons.js';

export type ErrorCode = keyof Reasons;
/** Finer than a code, and as stable: `'KEY_FILE_ENCRYPTED'`, `'PUBLIC_KEY_NOT_ON_CURVE'`, … */
export type Reason = Reasons[ErrorCode];

export type Fault = {
  [Code in ErrorCode]: [code: Code, message: string, reason: Reasons[Code], cause?: unknown];
}[ErrorCode];
/** By the number of the failure. */
export type Failures = Readonly<Record<number, Fault | undefined>>;

// A program may load the package twice, by `import` and by `require`. Both copies know this symbol.
const BRAND = Symbol.for('binary-curves.error');

/** Every failure of this package. Branch on `code` or `reason`; the message is for people, and never holds a secret. */
export class BinaryCurvesError extends Error {
  readonly code: ErrorCode;
  readonly reason: Reason;

  constructor(...[code, message, reason, cause]: Fault) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.reason = reason;
  }
}

Object.defineProperties(BinaryCurvesError.prototype, {
  name: { value: 'BinaryCurvesError', writable: true, configurable: true },
  [BRAND]: { value: true },
});
Object.defineProperty(BinaryCurvesError, Symbol.hasInstance, {
  value(this: unknown, value: unknown): boolean {
    if (this !== BinaryCurvesError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === 'object' && value !== null && BRAND in value;
  },
});
