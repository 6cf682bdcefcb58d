// Writes the TypeScript table of named curves from core's, which the catalog module prints.
import { moduleNames } from './compile-modules.js';
import { readCatalog, writeGenerated } from './generate-modules.js';

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string[]} aliases
 * @property {string} oid empty if it has none
 * @property {string} kernel
 * @property {number} securityBits
 * @property {number} fieldBytes
 * @property {number[]} order
 * @property {number} cofactor
 * @property {number[]} parameters
 */

/** @param {Entry} curve */
const exportName = ({ name }) => name.replace('wap-wsg-idm-ecid-', '');

/** @param {Entry} curve */
function keysOf(curve) {
  const keys = [curve.name, exportName(curve), ...curve.aliases, curve.oid].filter(Boolean);
  return [...new Set(keys.map((key) => key.toLowerCase()))];
}

/** @param {Entry} curve */
const orderOf = ({ order }) => BigInt(`0x${Buffer.from(order).toString('hex')}`);

/** @param {Entry} curve */
function summaryOf({ name, aliases, securityBits }) {
  const warning = securityBits < 112 ? ' Too weak for new designs: use it only to talk to what exists.' : '';
  return `/** ${name}${aliases.length > 0 ? ` (${aliases[0]})` : ''}: ${securityBits}-bit security.${warning} */`;
}

/**
 * The curves of binary-curves/ecdh: those that have a module of their own.
 * @param {Entry[]} all
 */
function generateEcdhCurves(all) {
  const curves = all.filter(({ name }) => moduleNames.includes(`ecdh_${name}`));
  for (const curve of curves) {
    const { name, fieldBytes } = curve;
    const facts = `'${name}', ${fieldBytes}, ${orderOf(curve).toString(2).length}`;
    writeGenerated(
      `ecdh/${name}.ts`,
      "import type { EcdhCurve } from '../../curve/types.js';",
      "import { createEcdhCurve } from '../../ecdh/curve.js';",
      `import { ecdh_${name} } from '../modules/ecdh_${name}.js';`,
      summaryOf(curve),
      `export const ${name}: EcdhCurve = /* @__PURE__ */ createEcdhCurve(ecdh_${name}, ${facts});`,
    );
  }
  writeGenerated('ecdh.ts', ...curves.map(({ name }) => `export * from './ecdh/${name}.js';`));
  return curves.map(({ name }) => [name, `ecdh/${name}.js`, `${name}-ecdh`]);
}

/**
 * One statement with no side effect, which a bundler drops if the curve is not used.
 * @param {Entry} curve
 * @param {string} type
 * @param {string} opening a call, up to the curve's facts
 * @param {string} closing any arguments after those
 */
function declaration(curve, type = 'Curve', opening = `createCurve(${curve.kernel}Module`, closing = '') {
  const { name, oid, securityBits, fieldBytes, cofactor, parameters } = curve;
  return `
${summaryOf(curve)}
export const ${exportName(curve)}: ${type} = /* @__PURE__ */ ${opening}, {
  name: '${name}',
  oid: ${oid ? `'${oid}'` : 'undefined'},
  securityBits: ${securityBits},
  order: 0x${orderOf(curve).toString(16)}n,
  cofactor: ${cofactor}n,
  fieldBytes: ${fieldBytes},
  parameters: '${Buffer.from(parameters).toString('hex')}',
}${closing});`;
}

/**
 * Returns the name of each curve's export, and the file that has it.
 * @param {string} folder the module finisher's output
 */
export function generateCurves(folder) {
  /** @type {Entry[]} */
  const curves = readCatalog(folder, 'list_curves');
  const kernels = [...new Set(curves.map(({ kernel }) => kernel))];

  const widths = new Map(curves.map(({ kernel, fieldBytes }) => [kernel, `width${Math.ceil(fieldBytes / 16)}`]));
  // A file for each field, as a bundler splits no file between the first download and a later one.
  for (const [kernel, width] of widths) {
    const ofField = curves.filter((curve) => curve.kernel === kernel);
    writeGenerated(
      `curves/${kernel}.ts`,
      "import { createCurve } from '../../curve/curve.js';",
      "import type { Curve } from '../../curve/types.js';",
      `import { ${kernel} } from '../kernels/${kernel}.js';`,
      `import { ${width} } from '../modules/${width}.js';`,
      `const ${kernel}Module = /* @__PURE__ */ ${width}.on(${kernel});`,
      ...ofField.map((curve) => declaration(curve)),
    );
  }
  const files = curves.map((curve) => [exportName(curve), `curves/${curve.kernel}.js`]);
  // By `export *`, for the reason that index.ts gives.
  writeGenerated('curves.ts', ...kernels.map((kernel) => `export * from './curves/${kernel}.js';`));
  writeGenerated(
    'field-modules.ts',
    "import type { CurveModule } from '../curve/curve-data.js';",
    ...kernels.map((kernel) => `import { ${kernel} } from './kernels/${kernel}.js';`),
    ...[...new Set(widths.values())].map((width) => `import { ${width} } from './modules/${width}.js';`),
    'export const fieldModules: Readonly<Record<string, CurveModule | undefined>> = {',
    ...kernels.map((kernel) => `${kernel}: /* @__PURE__ */ ${widths.get(kernel)}.on(${kernel}),`),
    '};',
  );
  writeGenerated(
    'catalog.ts',
    "import type { Curve } from '../curve/types.js';",
    `import { ${curves.map(exportName).join(', ')} } from './curves.js';`,
    `export const names: readonly string[] = /* @__PURE__ */ Object.freeze(${JSON.stringify(curves.map(({ name }) => name))});`,
    `export const namedCurves: readonly Curve[] = [${curves.map(exportName).join(', ')}];`,
  );
  writeGenerated(
    'curve-keys.ts',
    "/** Each named curve's names and OID, in lower case. Its own name comes first. */",
    `export const curveKeys: readonly (readonly string[])[] = ${JSON.stringify(curves.map(keysOf))};`,
  );

  /** @type {Entry[]} */
  const dstuCurves = readCatalog(folder, 'list_dstu_curves');
  const kernelImports = dstuCurves.map(({ kernel }) => `import { ${kernel} } from './kernels/${kernel}.js';`);
  writeGenerated(
    'dstu4145.ts',
    "import { createScheme } from '../dstu4145/scheme.js';",
    "import type { Dstu4145 } from '../dstu4145/types.js';",
    ...kernelImports,
    ...dstuCurves.map((curve) =>
      declaration(curve, 'Dstu4145', `createScheme('${curve.aliases[0]}'`, `, ${curve.kernel}`),
    ),
  );
  const dstuNames = dstuCurves.map(exportName).join(', ');
  writeGenerated(
    'dstu4145-catalog.ts',
    "import type { Dstu4145 } from '../dstu4145/types.js';",
    `import { ${dstuNames} } from './dstu4145.js';`,
    "import type { Code } from '../runtime/code.js';",
    ...kernelImports,
    `export const namedSchemes: readonly Dstu4145[] = [${dstuNames}];`,
    `export const dstuKernels: Readonly<Record<string, Code | undefined>> = { ${dstuCurves.map(({ kernel }) => kernel)} };`,
  );
  return [...files, ...generateEcdhCurves(curves)];
}
