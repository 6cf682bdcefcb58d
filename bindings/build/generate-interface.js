// Writes TypeScript's side of bindings/operations, which the catalog module prints: options, operations and errors.
import { readCatalog, writeGenerated } from './generate-modules.js';
import { fail } from './tools/shell.js';

/** @param {string} name as Rust writes a variant */
const reasonOf = (name) => name.replace(/(?<=.)[A-Z]/g, '_$&').toUpperCase();

/** @param {string} folder the module finisher's output */
function generateOperations(folder) {
  /** @type {[string, string[]][]} */
  const options = readCatalog(folder, 'list_options');
  writeGenerated(
    'options.ts',
    ...options.flatMap(([type, names]) => [
      `export const ${type} = ${JSON.stringify(names)} as const;`,
      `export type ${type} = (typeof ${type})[number];`,
    ]),
  );

  /** @param {string[]} declaration its name, what the host finds, its fields and its options, as Rust has them */
  function signature([name, found, fields, numbers]) {
    const all = [...(found === '[]' ? [] : ['curve']), ...(fields.match(/(\.\.\s*)?\w+/g) ?? [])];
    const typed = all.map((field) => (field[0] === '.' ? `.${field}: Uint8Array[]` : `${field}: Uint8Array`));
    return `  ${name}: { fields: readonly [${typed.join(', ')}]; options: [${numbers.slice(1, -1)}] };`;
  }
  writeGenerated(
    'operations.ts',
    "import type { Chosen, Count, Flag, Option } from '../boundary/options.js';",
    "import type * as names from './options.js';",
    ...options.map(([type]) => `type ${type} = Chosen<names.${type}>;`),
    'export interface Operations {',
    ...readCatalog(folder, 'list_operations').map(signature),
    '}',
  );
}

/** @param {string} folder the module finisher's output */
function generateFailures(folder) {
  /** @type {[string, number, string[]][]} */
  const failures = readCatalog(folder, 'list_failures');
  /** @type {Record<string, string[]>} */
  const tables = {};
  /** @type {Record<string, string[]>} */
  const reasons = {};
  for (const [name, number, [table, code, message]] of failures) {
    if (!table) fail(`Error::${name} is not in bindings/operations/src/failures.rs`);
    tables[table] = [...(tables[table] ?? []), `  ${number}: ${JSON.stringify([code, message, reasonOf(name)])},`];
    reasons[code] = [...(reasons[code] ?? []), reasonOf(name)];
  }
  for (const [code, names] of readCatalog(folder, 'list_reasons')) {
    reasons[code] = [...(reasons[code] ?? []), ...names.split(' ')];
  }

  for (const [table, rows] of Object.entries(tables)) {
    const opening = `export const ${table.toUpperCase()}_FAILURES: Failures = {`;
    const type = "import type { Failures } from '../../boundary/errors.js';";
    writeGenerated(`failures/${table}.ts`, type, opening, ...rows, '};');
  }
  // Members of a `const enum` are compiled to their numbers, so no bundle holds their names.
  const enums = { Failure: failures, Refusal: readCatalog(folder, 'list_refusals') };
  writeGenerated(
    'failures.ts',
    ...Object.entries(enums).map(
      ([type, all]) => `export const enum ${type} { ${all.map(([a, b]) => `${a} = ${b}`)} }`,
    ),
  );
  writeGenerated(
    'reasons.ts',
    "/** The reasons that each of an error's codes may come with. */",
    'export interface Reasons {',
    ...Object.entries(reasons).map(([code, names]) => `  ${code}: '${names.join("' | '")}';`),
    '}',
  );
}

/** @param {string} folder the module finisher's output */
export function generateInterface(folder) {
  generateOperations(folder);
  generateFailures(folder);
}
