// Writes the numbers that cross between Rust and TypeScript, which the catalog module prints.
import { readCatalog, writeGenerated } from './generate-modules.js';

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {Record<string, number>} [numbers] an enum
 * @property {string[]} [names] a list, whose values Rust takes by their index
 */

/**
 * Members of a `const enum` are compiled to their numbers, so no bundle holds their names.
 * @param {Entry} entry
 */
function declaration({ name, numbers, names }) {
  if (!numbers) return `export const ${name} = ${JSON.stringify(names)} as const;`;
  const members = Object.entries(numbers).map(([member, number]) => `  ${member} = ${number},\n`);
  return `export const enum ${name} {\n${members.join('')}}`;
}

/** @param {string} folder the module finisher's output */
export function generateNumbers(folder) {
  writeGenerated('numbers.ts', ...readCatalog(folder, 'list_numbers').map(declaration));
}
