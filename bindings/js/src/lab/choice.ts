import { invalidArgument, typeOf, wrongType } from '../boundary/arguments.js';
import { ABSENT, readChoice, readOptions } from '../boundary/options.js';
import { Algorithm, Coordinates, Multiplier, Reduction } from '../generated/options.js';
import type { OptionsOf } from '../runtime/module.js';

export type { Algorithm, Coordinates };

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
  multiplier?: Multiplier;
  /** How a modelled multiplier reduces and squares. The default is 'flexible', but 'comb' is always 'tailored'. */
  reduction?: Reduction;
}

/** Checks a choice's types and names. Core checks the ranges. */
export function readLabChoice(choice: Choice): OptionsOf<'lab_choose'> {
  if (typeOf(choice) !== 'Object')
    throw wrongType('choice', "an object, such as { algorithm: 'double-and-add' }", choice);
  const given = readOptions(choice, 'algorithm', 'window', 'coordinates', 'splitAt', 'multiplier', 'reduction');
  const { algorithm, window, coordinates, splitAt, multiplier = 'default', reduction } = given;
  return [
    readChoice(algorithm, 'algorithm', Algorithm),
    readInteger(window, 'window'),
    coordinates === undefined ? ABSENT : readChoice(coordinates, 'coordinates', Coordinates),
    readInteger(splitAt, 'splitAt'),
    readChoice(multiplier, 'multiplier', Multiplier),
    reduction === undefined ? ABSENT : readChoice(reduction, 'reduction', Reduction),
  ];
}

/** An integer that does not fit becomes one that is still out of range. */
function readInteger(value: unknown, name: string): number {
  if (value === undefined) return ABSENT;
  if (typeof value === 'number' && Number.isInteger(value)) return value >= 0 && value < 0xffff ? value : 0xffff;
  throw invalidArgument(`${name} must be an integer, got ${typeof value === 'number' ? value : typeOf(value)}`);
}
