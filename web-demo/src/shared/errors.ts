import { BinaryCurvesError } from 'binary-curves';

/** Names from the package's interface, and advice on calling it. */
const FOR_PROGRAMMERS =
  /\b[a-z]+[A-Z]|binary-curves\/|\b(scalar|JSON)\.\w|Uint8Array|\b([Pp]ass|option|methods|the path|parse)\b/;

/** The package's messages give the cause and then advice. The page stops where that advice turns to code. */
export function messageOf(error: unknown): string {
  if (!(error instanceof BinaryCurvesError)) return error instanceof Error ? error.message : String(error);
  const clauses = error.message.split(/(?<=[:.?]) /);
  const end = clauses.findIndex((clause, index) => index > 0 && FOR_PROGRAMMERS.test(clause));
  const text = clauses.slice(0, end < 0 ? undefined : end).join(' ');
  // A curve's name keeps its small letter.
  return text.replace(/^(the|an?) /, (word) => word[0].toUpperCase() + word.slice(1)).replace(/(?<![.?]):?$/, '.');
}

/** The result, or undefined if the action throws: for asking whether something is possible. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
