// Readers of options. Core takes each as a number, whose type here says which option it is.
import { invalidArgument, quoteName, typeOf, wrongType } from './arguments.js';

/** The place of a value in its list in generated/options.ts. */
export type Chosen<Names extends string> = number & { readonly among: (name: Names) => Names };
export type Flag = 0 | 1;
export type Count = number;
export type Option<Value> = Value | typeof ABSENT;

export const ABSENT = -1;

/** The options object, or an empty one if it was left out. Any option but the `known` ones must be undefined. */
export function readOptions<Options extends object>(
  options: Options | undefined,
  ...known: (keyof Options & string)[]
): Partial<Options> {
  if (options === undefined) return {};
  if (typeOf(options) !== 'Object') throw wrongType('options', 'an object', options);
  for (const name in options) {
    if (known.includes(name) || options[name] === undefined || name in Object.prototype) continue;
    const takes = known.join(', ') || 'none';
    throw invalidArgument(`unknown option ${quoteName(name)}: this call takes ${takes}`, 'OPTION_UNKNOWN');
  }
  return options;
}

/** For the argument after the last, in a call that has no options. `Array.map` passes an index there, which is let by. */
export function refuseOptions(surplus: unknown): void {
  if (typeOf(surplus) === 'Object') readOptions(surplus as object);
  else if (surplus !== undefined && typeof surplus !== 'number')
    throw invalidArgument('there is one argument too many');
}

/** A boolean option that defaults to false. */
export function readFlag(value: unknown, name: string): Flag {
  if (value === undefined || typeof value === 'boolean') return value ? 1 : 0;
  throw wrongType(name, 'true or false', value);
}

export function readChoice<Names extends string>(value: unknown, name: string, names: readonly Names[]): Chosen<Names> {
  const index = names.indexOf(value as Names);
  if (index >= 0) return index as Chosen<Names>;
  throw invalidArgument(`${name} must be one of '${names.join("', '")}', got ${quoteName(value)}`);
}
