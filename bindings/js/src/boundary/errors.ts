export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_SECRET_KEY'
  | 'INVALID_PUBLIC_KEY'
  | 'INVALID_KEY_FILE'
  | 'WRONG_PASSPHRASE'
  | 'INVALID_CURVE'
  | 'UNKNOWN_CURVE'
  | 'UNSUPPORTED'
  | 'POOL_CLOSED'
  | 'WORKER_FAILED';

// A program may load the package twice, by `import` and by `require`. Both copies know this symbol.
const BRAND = Symbol.for('binary-curves.error');

/** Every failure of this package. Branch on `code`; the message is for people, and never holds a secret. */
export class BinaryCurvesError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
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
