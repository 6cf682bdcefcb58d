// The output of xxd, hexdump -C and od: an offset, bytes, and perhaps the same bytes as characters.
import { type FoundBytes, joinGroups, splitGroups } from '../../shared/hex.js';

/** A colon, bytes in pairs, or od's seven digits tell an offset from a number's first word. */
const FIRST_ROW = /^(0{4,8}: |0{6,8} +[0-9a-f]{2} |0{7} [0-9a-f]{8} )/i;
const ROW = /^([0-9a-f]{4,8})(?::? +(.*))?$/i;

export function readDump(lines: readonly string[]): FoundBytes | undefined {
  if (lines.some((line) => /^0{7}( [0-9a-f]{4}){2}/i.test(line))) {
    throw new Error('Plain hexdump swaps each pair of bytes. Use hexdump -C, or xxd.');
  }
  const first = lines.findIndex((line) => FIRST_ROW.test(line));
  if (first < 0) {
    const isTail = lines.some((line) => /^0{4}[0-9a-f]{3}0:? +[0-9a-f]{2,4} /i.test(line));
    if (isTail) throw new Error('This dump does not start at offset 0: its first line is missing.');
    return undefined;
  }

  // xxd sets its characters off by two spaces. The others have that gap among their bytes too.
  const characters = /^0{8}:/.test(lines[first]) ? / {2}/ : /[|>]| {3}/;
  // od counts in octal, with seven digits.
  const radix = /^0{7} /.test(lines[first]) ? 8 : 16;
  const groups: string[] = [];
  let length = 0;
  for (const [index, line] of lines.entries()) {
    if (line === '*') throw new Error('This dump leaves out repeated lines, marked *. Make it again with -v.');
    const [, offset, rest = ''] = ROW.exec(line) ?? [];
    if (index < first || !offset) continue;
    if (Number.parseInt(offset, radix) !== length) {
      throw new Error(`The offset on line ${index + 1} does not follow from the bytes before it: is a line missing?`);
    }
    const row = splitGroups(rest.split(characters)[0]);
    if (!row) throw new Error(`Line ${index + 1} of this dump has something other than hex among its bytes.`);
    for (const group of row) groups.push(group);
    length += row.join('').length / 2;
  }
  return { ...joinGroups(groups), notation: 'a hex dump' };
}
