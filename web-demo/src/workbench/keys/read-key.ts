// Works out what a piece of text is. Where bytes could be a key on several curves, it asks rather than guesses.
import type { Curve } from 'binary-curves';
import { importKey } from 'binary-curves/keys';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { allCurves } from '../shared/curves.js';
import { attempt } from '../shared/dom.js';
import { fromHex, isHex } from '../shared/hex.js';

export interface Key {
  curve: Curve;
  publicKey: Uint8Array;
  secretKey?: Uint8Array;
  /** How it was read, to follow "Read as". */
  source: string;
}

interface Layout {
  name: string;
  source: string;
  /** Its lengths in bytes; none where the curve lacks the layout. */
  lengths(curve: Curve): number[];
  read(curve: Curve, bytes: Uint8Array): Pick<Key, 'publicKey' | 'secretKey'>;
}

const withPublicKey = (curve: Curve, secretKey: Uint8Array) => ({
  secretKey,
  publicKey: curve.getPublicKey(secretKey),
});

/** tiny-ECDH-c keeps numbers in whole 32-bit words. */
function tinyLengths(curve: Curve, numbers: number): number[] {
  return attempt(() => tinyEcdh(curve)) ? [numbers * 4 * Math.ceil(curve.lengths.sharedSecret / 4)] : [];
}

export const LAYOUTS = {
  public: {
    name: 'Public key, SEC 1',
    source: 'a SEC 1 point',
    lengths: ({ lengths }) => [lengths.publicKey, lengths.compressedPublicKey],
    read: (curve, bytes) => ({ publicKey: curve.convertPublicKey(bytes, 'uncompressed') }),
  },
  'tiny-public': {
    name: 'Public key, tiny-ECDH-c',
    source: "a point in tiny-ECDH-c's layout",
    lengths: (curve) => tinyLengths(curve, 2),
    read: (curve, bytes) => ({ publicKey: tinyEcdh(curve).publicKeyToSec1(bytes) }),
  },
  secret: {
    name: 'Secret key, big-endian',
    source: 'a big-endian number',
    // Node leaves out a leading zero, and some programs pad to the field's width.
    lengths: ({ lengths }) => [lengths.secretKey, lengths.secretKey - 1, lengths.sharedSecret],
    read: (curve, bytes) => ({ ...withPublicKey(curve, bytes), secretKey: curve.scalar.reduce(bytes) }),
  },
  'tiny-secret': {
    name: 'Secret key, tiny-ECDH-c',
    source: "a number in tiny-ECDH-c's layout",
    lengths: (curve) => tinyLengths(curve, 1),
    read: (curve, bytes) => withPublicKey(curve, tinyEcdh(curve).secretKeyToSec1(bytes)),
  },
} satisfies Record<string, Layout>;

export type LayoutName = keyof typeof LAYOUTS;

/** What the visitor chose. Each is detected if left out. */
export interface Hints {
  curve?: Curve;
  layout?: LayoutName;
}

const DER_SEQUENCE = 0x30;

export function readKey(text: string, { curve, layout }: Hints): Key {
  if (!isHex(text)) {
    return { ...importKey(text, { curve }), source: text.includes('-----BEGIN') ? 'PEM' : 'base64 DER' };
  }
  const bytes = fromHex(text);
  const readFile = () => ({ ...importKey(bytes, { curve }), source: bytes[0] === DER_SEQUENCE ? 'DER' : 'a key file' });
  const file = attempt(readFile);
  if (file) return file;
  if (curve && layout) return readAs(LAYOUTS[layout], curve, bytes);

  const layouts: Layout[] = layout ? [LAYOUTS[layout]] : Object.values(LAYOUTS);
  const fits = (curve ? [curve] : allCurves).flatMap((each) =>
    layouts.filter(({ lengths }) => lengths(each).includes(bytes.length)).map((one) => ({ curve: each, layout: one })),
  );
  if (fits.length === 0) {
    if (bytes[0] === DER_SEQUENCE) return readFile();
    // The library's refusal names the lengths that the curve takes.
    if (curve) return readAs(LAYOUTS.public, curve, bytes);
    throw new Error(`No curve has keys of ${bytes.length} bytes. Is part of it missing?`);
  }

  const keys = fits.flatMap((fit) => attempt(() => readAs(fit.layout, fit.curve, bytes)) ?? []);
  if (!curve) return detectCurve(keys, bytes, readFile);
  if (keys.length === 0) return readAs(fits[0].layout, curve, bytes);
  if (keys.length === 1) return keys[0];
  throw new Error(`This could be ${keys.map(({ source }) => source).join(' or ')}: choose how to read the bytes.`);
}

function readAs(layout: Layout, curve: Curve, bytes: Uint8Array): Key {
  return { curve, ...layout.read(curve, bytes), source: layout.source };
}

/** A point says which curve it is on. Nearly any number is a secret key, so one of those says nothing. */
function detectCurve(keys: Key[], bytes: Uint8Array, readFile: () => Key): Key {
  // WTLS gave second names to some curves, which come later in the list.
  const points = keys
    .filter(({ secretKey }) => !secretKey)
    .filter((key, index, all) => all.findIndex(({ curve }) => curve.order === key.curve.order) === index);
  if (points.length === 1) return points[0];
  if (points.length > 1) {
    throw new Error(
      `This is a valid point on ${points.map(({ curve }) => curve.name).join(' and ')}: choose the curve.`,
    );
  }
  if (bytes[0] === DER_SEQUENCE && bytes[1] === bytes.length - 2) return readFile();
  throw new Error(
    keys.length > 0
      ? 'This is no valid public key. If it is a secret key, choose its curve: a number does not name one.'
      : 'This is a valid key on no curve. Choose the curve you expect, to see why not.',
  );
}
