import { invalidArgument, readChoice, typeOf } from '../boundary/arguments.js';
import { ALGORITHMS, COORDINATES, MULTIPLIERS, REDUCTIONS } from '../generated/numbers.js';

export type Algorithm = (typeof ALGORITHMS)[number];
export type Coordinates = (typeof COORDINATES)[number];

/** An option that the algorithm lacks has no effect. `optionsFor` tells which it has, and their defaults. */
export interface Choice {
  algorithm: Algorithm;
  /** From 2 to 6. */
  window?: number;
  coordinates?: Coordinates;
  /**
   * The digit at which the second half begins: from 0 to the length of the longest recoding.
   * The first half takes the digits below it, by halving in 'double-halve' and by τ in the other two.
   * The second takes the rest, by doubling, τ⁻¹ or τ.
   */
  splitAt?: number;
  /** All but 'default' model a 32-bit processor, and are slow. */
  multiplier?: (typeof MULTIPLIERS)[number];
  /** How a modelled multiplier reduces and squares. The default is 'flexible', but 'comb' is always 'tailored'. */
  reduction?: (typeof REDUCTIONS)[number];
}

const UNSET = 0xffff;

/** Checks a choice's types and names, and writes it as six 16-bit numbers. Core checks the ranges. */
export function encodeChoice(choice: Choice): Uint8Array {
  if (typeOf(choice) !== 'Object') {
    throw invalidArgument(`choice must be an object, such as { algorithm: 'double-and-add' }, got ${typeOf(choice)}`);
  }
  const { algorithm, window, coordinates, splitAt, multiplier, reduction } = choice;
  const numbers = [
    readChoice(algorithm, 'algorithm', ALGORITHMS),
    readInteger(window, 'window'),
    readName(coordinates, 'coordinates', COORDINATES),
    readInteger(splitAt, 'splitAt'),
    readName(multiplier, 'multiplier', MULTIPLIERS),
    readName(reduction, 'reduction', REDUCTIONS),
  ];
  const bytes = new Uint8Array(2 * numbers.length);
  numbers.forEach((number, index) => {
    bytes[2 * index] = number;
    bytes[2 * index + 1] = number >> 8;
  });
  return bytes;
}

function readName(value: unknown, name: string, choices: readonly string[]): number {
  return value === undefined ? UNSET : readChoice(value, name, choices);
}

/** An integer that does not fit becomes one that is still out of range. */
function readInteger(value: unknown, name: string): number {
  if (value === undefined) return UNSET;
  if (typeof value === 'number' && Number.isInteger(value)) return value >= 0 && value < UNSET ? value : UNSET - 1;
  throw invalidArgument(`${name} must be an integer, got ${typeof value === 'number' ? value : typeOf(value)}`);
}
