// Options as Node, noble and WebCrypto spell them. Ignoring one in silence would give a result that was not asked for.

import type { CurveData } from '../curve/curve-data.js';
import { invalidArgument, readOptions } from './arguments.js';

/** Refuses another library's option, unless it is unset or has the `harmless` value, which asks for what we do anyway. */
export function refuseForeign(options: object, name: string, remedy: string, harmless?: unknown): void {
  const value = (options as Record<string, unknown>)[name];
  if (value === undefined || value === null || value === harmless) return;
  throw invalidArgument(`${name} is another library's option: ${remedy}`);
}

/** The options of a call on a given curve. A `namedCurve` among them must name that curve. */
export function readOptionsOn<Options extends object>(
  curve: CurveData,
  options: Options | undefined,
): Partial<Options> {
  const given = readOptions(options);
  if (namesOtherCurve(given, curve)) {
    refuseForeign(given, 'namedCurve', `this call is on ${curve.name}, so use the curve from getCurve(name)`);
  }
  return given;
}

export function namesOtherCurve({ namedCurve }: { namedCurve?: unknown }, curve: CurveData): boolean {
  return namedCurve !== undefined && !(typeof namedCurve === 'string' && curve.isNamed(namedCurve));
}
