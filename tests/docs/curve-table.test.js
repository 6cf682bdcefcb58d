import { readFileSync } from 'node:fs';
import * as library from 'binary-curves';
import { exportPublicKey } from 'binary-curves/keys';
import { expect, test } from 'vitest';
import { toBigInt } from '../support/bytes.js';
import { fieldsOf, opensslKey, valueIn } from '../support/key-files.js';

/** m, from explicit parameters: OpenSSL's, or ours for a curve that it does not know. */
function degreeOf(curve) {
  const ours = () => fieldsOf(fieldsOf(exportPublicKey(curve, curve.Point.BASE.toBytes(), { format: 'der' }))[0])[1];
  const [, field] = fieldsOf(curve.oid ? opensslKey(curve.name, 'explicit').parameters : ours());
  return Number(toBigInt(valueIn(fieldsOf(fieldsOf(field)[1])[0])));
}

function rowOf(name) {
  const curve = library.getCurve(name);
  const m = degreeOf(curve);
  const [exported] = Object.entries(library).find(([, value]) => value === curve);
  const nist = ['K', 'B'].map((kind) => `${kind}-${m}`).find((alias) => isNameOf(alias, curve));
  const isComposite = Array.from({ length: m - 2 }, (_, i) => i + 2).some((divisor) => m % divisor === 0);
  const security = [curve.securityBits, curve.securityBits < 112 && '**weak**', isComposite && '**composite**'];
  const { secretKey, publicKey, compressedPublicKey, sharedSecret, signature } = curve.lengths;
  // What the page says above the table.
  const width = Math.ceil(m / 8);
  expect([sharedSecret, compressedPublicKey, signature]).toEqual([width, width + 1, 2 * secretKey]);
  if (/^(sect|c2)/.test(name)) expect(name).toContain(m);
  const cells = [
    `\`${exported}\`${nist ? ` (${nist})` : ''}`,
    ...[curve.oid ?? 'none', curve.cofactor, security.filter(Boolean).join(', '), secretKey, publicKey],
  ];
  return `| ${cells.join(' | ')} |`;
}

function isNameOf(alias, curve) {
  return /163|233|283|409|571/.test(alias) && library.getCurve(alias) === curve;
}

test('the table of curves in docs/interop.md is true', () => {
  const lines = readFileSync(new URL('../../docs/interop.md', import.meta.url), 'utf8').split(/\r?\n/);
  const table = lines.slice(lines.indexOf('## The curves')).filter((line) => line.startsWith('| `'));
  const unaligned = (row) => row.replace(/ +/g, ' ');
  expect(table.map(unaligned)).toEqual(library.curveNames.map(rowOf).map(unaligned));
});
