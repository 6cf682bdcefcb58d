// The curves by name. Each one's code is fetched when it is first chosen.
import { catalog } from 'virtual:curves';
import type { Curve } from 'binary-curves';
import { badge, create } from './dom.js';
import { fetched } from './fetched.js';

/** NIST SP 800-57 allows nothing weaker. */
const ACCEPTABLE_BITS = 112;

/** The SEC 2 curves from 163 bits up. */
export const mainCurves: readonly string[] = Object.keys(catalog)
  .filter((name) => /^sect(?!113|131)/.test(name))
  .sort();

export async function loadCurve(name: string): Promise<Curve> {
  return (await fetched(catalog[name].load())).default;
}

export function isWeak({ securityBits }: Pick<Curve, 'securityBits'>): boolean {
  return securityBits < ACCEPTABLE_BITS;
}

export function securityBadge(curve: Curve): HTMLElement {
  const level = `${curve.securityBits}-bit security`;
  return isWeak(curve) ? badge(`Weak: ${level}`, 'warning') : badge(level, 'good');
}

export function addCurveOptions(select: HTMLSelectElement, names: readonly string[] = Object.keys(catalog)): void {
  const groups = { 'SEC 2 and NIST': mainCurves, 'Other curves': names.filter((name) => !mainCurves.includes(name)) };
  for (const [label, members] of Object.entries(groups)) {
    const options = members.map((name) => new Option(`${name}${isWeak(catalog[name]) ? ' (weak)' : ''}`, name));
    if (options.length > 0) select.append(Object.assign(create('optgroup', '', ...options), { label }));
  }
}
