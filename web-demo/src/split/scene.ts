// What the controls of the split offer on a curve, and the digits that they show.
import type { Curve } from 'binary-curves';
import { type Algorithm, algorithmsFor, optionsFor, recodeVartime } from 'binary-curves/lab';

interface Method {
  recoding: string;
  /** What each worker does between digits: first below the split point, then from it up. */
  steps: readonly [string, string];
  /** The unsplit algorithms that it has to beat, where the curve has them. */
  rivals: readonly Algorithm[];
}

const TAU_RIVALS: readonly Algorithm[] = ['tnaf', 'tnaf-right-to-left'];

/** The faster first. */
const METHODS: Readonly<Partial<Record<Algorithm, Method>>> = {
  'tau-tau': { recoding: 'τNAF', steps: ['τ', 'τ'], rivals: TAU_RIVALS },
  'tau-inverse-tau': { recoding: 'τNAF', steps: ['τ', 'τ⁻¹'], rivals: TAU_RIVALS },
  'double-halve': {
    recoding: 'wNAF',
    steps: ['halving', 'doubling'],
    rivals: ['double-and-add', 'halve-and-add', 'montgomery-ladder', 'tnaf'],
  },
};

/** What is left out takes the curve's default. */
export interface Settings {
  curveName: string;
  /** Bytes, which are taken mod n. */
  scalar: number[];
  window: number;
  algorithm?: Algorithm;
  splitAt?: number;
}

export interface Scene extends Required<Settings>, Method {
  algorithms: Algorithm[];
  windows: number[];
  /** The highest split point. */
  positions: number;
  /** Each worker's digits. */
  halves: number[][];
}

export function sceneOn(curve: Curve, settings: Settings): Scene {
  const available = algorithmsFor(curve);
  const algorithms = (Object.keys(METHODS) as Algorithm[]).filter((name) => available.includes(name));
  const algorithm = algorithms.find((name) => name === settings.algorithm) ?? algorithms[0];
  const { windows, splitAt: range, defaults } = optionsFor(curve, algorithm);
  const positions = range?.max ?? 0;
  const splitAt = Math.min(settings.splitAt ?? defaults.splitAt ?? 0, positions);
  const choice = { algorithm, window: settings.window, splitAt };
  const digits = recodeVartime(curve, Uint8Array.from(settings.scalar), choice);
  const method = METHODS[algorithm] as Method;
  const rivals = method.rivals.filter((name) => available.includes(name));
  const halves = [digits.slice(0, splitAt), digits.slice(splitAt)];
  return { ...settings, ...choice, ...method, rivals, algorithms, windows, positions, halves };
}
