// One script of calls for any implementation of node:crypto's key API. It uses nothing of Node, so it runs without Buffer.
const bytes = (hex) => Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));

const MESSAGE = bytes('c3a90a1b');
const NOT_KEYS = { junk: 'junk', empty: '', number: 5, 'no key': {}, 'a number as key': { key: 5 } };
const DIGESTS = ['sha1', 'RSA-SHA1', 'SHA-256', 'sha3-256', 'ecdsa-with-SHA1', 'sha257', '', 5];

/** The files and signatures that the script reads, as node:crypto writes them. */
export function makeFiles(crypto, namedCurve) {
  const { privateKey, publicKey } = crypto.generateKeyPairSync('ec', { namedCurve });
  const spkiOn = (name) =>
    crypto.generateKeyPairSync('ec', { namedCurve: name }).publicKey.export({ type: 'spki', format: 'pem' });
  const files = { namedCurve, peer: spkiOn(namedCurve), otherCurve: spkiOn('sect113r1') };
  for (const [type, key] of Object.entries({ pkcs8: privateKey, sec1: privateKey, spki: publicKey })) {
    files[type] = {
      pem: key.export({ type, format: 'pem' }),
      der: key.export({ type, format: 'der' }).toString('hex'),
    };
  }
  const lock = { cipher: 'aes-128-cbc', passphrase: 'clé' };
  files.encrypted = [
    { type: 'pkcs8', format: 'pem' },
    { type: 'pkcs8', format: 'der' },
    { type: 'sec1', format: 'pem' },
  ].map((form) => ({ ...form, hex: Buffer.from(privateKey.export({ ...form, ...lock })).toString('hex') }));
  files.signature = (() => {
    const signWith = (dsaEncoding) => crypto.sign('sha1', MESSAGE, { key: privateKey, dsaEncoding }).toString('hex');
    return { der: signWith('der'), 'ieee-p1363': signWith('ieee-p1363') };
  })();
  return files;
}

/** What each call returns or throws, in a form that JSON keeps. */
export function recordKeyCalls(crypto, files) {
  const outcomes = {};
  function summary(value) {
    if (value instanceof Uint8Array) return { bytes: value.toString('hex') };
    if (!(value instanceof crypto.KeyObject)) return value ?? null;
    const file = value.export({ type: value.type === 'private' ? 'sec1' : 'spki', format: 'pem' });
    return [
      `${value}`,
      JSON.stringify(value),
      value.type,
      value.asymmetricKeyType,
      { ...value.asymmetricKeyDetails },
      file,
    ];
  }
  function record(label, action) {
    const call = JSON.stringify(label, (_, value) => (value === undefined ? 'undefined' : value));
    if (call in outcomes) throw new Error(`two calls are named ${call}`);
    try {
      outcomes[call] = summary(action());
    } catch ({ name, code }) {
      outcomes[call] = `${name} ${code}`;
    }
  }
  const keys = { private: crypto.createPrivateKey(files.pkcs8.pem), public: crypto.createPublicKey(files.spki.pem) };
  for (const script of [readKeys, writeKeys, generateKeys, signAtOnce, signInPieces, agree])
    script(crypto, files, keys, record);
  return outcomes;
}

function readKeys(crypto, files, keys, record) {
  const ascii = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
  const { pem, der } = files.pkcs8;
  const inputs = {
    ...NOT_KEYS,
    'private object': keys.private,
    'public object': keys.public,
    'wrapped object': { key: keys.private },
    'PEM as bytes': ascii(pem),
    'PEM in an ArrayBuffer': ascii(pem).buffer,
    'PEM in a DataView': new DataView(ascii(`x${pem}`).buffer, 1),
    'PEM in base64': { key: btoa(pem), encoding: 'base64' },
    'PEM after a 0': `0 s:CN = device\n${pem}`,
    'PEM with CRLF': pem.replaceAll('\n', '\r\n'),
    'PEM with a needless passphrase': { key: pem, passphrase: 'x' },
    'PEM cut off': pem.slice(0, 80),
    'DER with no format': bytes(der),
    'DER with no type': { key: bytes(der), format: 'der' },
    'an unknown type': { key: pem, type: 'x509' },
    'an unknown format': { key: pem, format: 'PEM' },
    'an unknown encoding': { key: pem, encoding: 'base32' },
  };
  for (const type of ['pkcs8', 'sec1', 'spki']) {
    inputs[`${type} PEM`] = files[type].pem;
    inputs[`${type} DER`] = { key: bytes(files[type].der), format: 'der', type };
    inputs[`${type} DER in hex`] = { key: files[type].der, encoding: 'hex', format: 'der', type };
  }
  const point = bytes(files.spki.der);
  inputs['off the curve'] = { key: point.with(-1, point.at(-1) ^ 1), format: 'der', type: 'spki' };
  for (const { hex, type, format } of files.encrypted) {
    for (const passphrase of ['clé', bytes('636cc3a9'), undefined, 5]) {
      inputs[`${type} ${format} under ${passphrase}`] = { key: bytes(hex), type, format, passphrase };
    }
  }
  for (const [name, input] of Object.entries(inputs)) {
    record(['createPrivateKey', name], () => crypto.createPrivateKey(input));
    record(['createPublicKey', name], () => crypto.createPublicKey(input));
  }

  const others = {
    ...keys,
    sec1: crypto.createPrivateKey(files.sec1.pem),
    derived: crypto.createPublicKey(keys.private),
    peer: crypto.createPublicKey(files.peer),
    otherCurve: crypto.createPublicKey(files.otherCurve),
    pem,
  };
  for (const [name, other] of Object.entries(others)) {
    record(['equals', name], () => [keys.private.equals(other), keys.public.equals(other)]);
  }
  record('new KeyObject()', () => new crypto.KeyObject());
  record('new KeyObject(type)', () => new crypto.KeyObject('public', {}));
  record('KeyObject.from', () => crypto.KeyObject.from(keys.public));
}

const ENCODINGS = [
  ...['pkcs8', 'sec1', 'spki', 'pkcs1', undefined].flatMap((type) =>
    ['pem', 'der', 'jwk', 'PEM', undefined].map((format) => ({ type, format })),
  ),
  { type: 'pkcs8', format: 'pem', cipher: null },
  { type: 'pkcs8', format: 'pem', passphrase: 'x' },
  { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc' },
  { type: 'pkcs8', format: 'pem', cipher: 5, passphrase: 'x' },
  { type: 'pkcs8', format: 'pem', cipher: 'aes-257-cbc', passphrase: 'x' },
  { type: 'sec1', format: 'der', cipher: 'aes-256-cbc', passphrase: 'x' },
  { type: 'spki', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'x' },
  'pem',
  undefined,
];

function writeKeys(_crypto, _files, keys, record) {
  for (const key of Object.values(keys)) {
    for (const options of [...ENCODINGS, { format: 'jwk', passphrase: 'x' }]) {
      record(['export', key.type, options], () => key.export(options));
    }
  }
}

function generateKeys({ generateKeyPair, generateKeyPairSync, KeyObject }, { namedCurve }, _keys, record) {
  const shapeOf = (key) =>
    key instanceof KeyObject ? [key.type, key.asymmetricKeyDetails.namedCurve] : [typeof key, key.length];
  const generate = (...args) =>
    record(['generateKeyPairSync', args], () => Object.values(generateKeyPairSync(...args)).map(shapeOf));
  for (const encoding of ENCODINGS.filter((each) => each?.format !== 'jwk')) {
    generate('ec', { namedCurve, publicKeyEncoding: encoding });
    generate('ec', { namedCurve, privateKeyEncoding: encoding });
  }
  generate('ec', { namedCurve, publicKeyEncoding: { format: 'jwk' } });
  for (const name of ['B-233', 'K-163', 'k-163', '1.3.132.0.1', 'curve2251', '', 163, undefined])
    generate('ec', { namedCurve: name });
  for (const paramEncoding of ['named', 'explicit', null, 'implicit']) generate('ec', { namedCurve, paramEncoding });
  for (const type of ['EC', 5]) generate(type, { namedCurve });
  generate('ec');
  record('generateKeyPair, no callback', () => generateKeyPair('ec', { namedCurve }));
  record('generateKeyPair, no options', () => generateKeyPair('ec', () => {}));
  record('generateKeyPair, no such curve', () => generateKeyPair('ec', { namedCurve: 'x' }, () => {}));
}

function signAtOnce({ sign, verify }, files, keys, record) {
  const signature = bytes(files.signature.der);
  for (const name of [...DIGESTS, null, undefined]) {
    record(['sign', name], () => verify(name ?? 'sha256', MESSAGE, keys.public, sign(name, MESSAGE, keys.private)));
    record(['verify', name], () => verify(name, MESSAGE, keys.public, signature));
  }
  const data = {
    text: 'é\n\x1b',
    words: new Uint16Array(MESSAGE.buffer),
    other: MESSAGE.subarray(1),
    empty: '',
    number: 5,
    null: null,
  };
  for (const [name, each] of Object.entries(data)) {
    record(['sign data', name], () => verify('sha1', MESSAGE, keys.public, sign('sha1', each, keys.private)));
    record(['verify data', name], () => verify('sha1', each, keys.public, signature));
  }
  const inputs = {
    ...NOT_KEYS,
    ...keys,
    sec1: files.sec1.pem,
    spki: files.spki.pem,
    peer: files.peer,
    otherCurve: files.otherCurve,
  };
  for (const [name, key] of Object.entries(inputs)) {
    record(['sign with', name], () => verify('sha1', MESSAGE, keys.public, sign('sha1', MESSAGE, key)));
    record(['verify with', name], () => verify('sha1', MESSAGE, key, signature));
  }
  record('sign with no key', () => sign('sha1', MESSAGE));
  record('sign with a bad callback', () => sign('sha1', MESSAGE, keys.private, 5));
  record('verify a number', () => verify('sha1', MESSAGE, keys.public, 5));
  record('length of P1363', () => sign('sha1', MESSAGE, { key: keys.private, dsaEncoding: 'ieee-p1363' }).length);
  for (const dsaEncoding of ['der', 'ieee-p1363', undefined, null, 'compact']) {
    for (const [name, each] of Object.entries(signaturesOf(files))) {
      record(['verify', dsaEncoding, name], () => verify('sha1', MESSAGE, { key: files.spki.pem, dsaEncoding }, each));
    }
  }
}

function signaturesOf({ signature }) {
  const [der, p1363] = Object.values(signature).map(bytes);
  const zeros = p1363.map(() => 0);
  return { der, p1363, zeros, cut: der.subarray(0, -1), padded: Uint8Array.of(...der, 0), empty: new Uint8Array(0) };
}

function signInPieces({ createSign, createVerify, verify }, files, keys, record) {
  const signature = bytes(files.signature.der);
  const verifier = () => createVerify('sha1').update(MESSAGE);
  for (const name of [...DIGESTS, 'DSS1', undefined]) {
    record(['createSign', name], () =>
      createVerify(name).update(MESSAGE).verify(keys.public, createSign(name).update(MESSAGE).sign(keys.private)),
    );
  }
  const feeds = {
    pieces: (stream) => stream.update('é').update('').update('0A', 'hex').update(new DataView(MESSAGE.buffer, 3)),
    'base64 and latin1': (stream) => stream.update('w6k=', 'base64').update('\n\x1b', 'binary'),
    'write and end': (stream) => [
      stream.write('c3a9', 'hex'),
      stream.write('\n', () => {}),
      stream.end(bytes('1b')) === stream,
    ],
    'update and end': (stream) => stream.update(MESSAGE).end(),
    'end with a callback': (stream) => stream.update(MESSAGE).end(() => {}),
    nothing() {},
    'an unknown encoding': (stream) => stream.update('é\n\x1b', 'base32'),
    'odd hex': (stream) => stream.update('abc', 'hex'),
    'an ArrayBuffer': (stream) => stream.update(MESSAGE.buffer),
    'write a number': (stream) => stream.write(5),
    'write null': (stream) => stream.write(null),
    'write an unknown encoding': (stream) => stream.write('a', 'base32'),
  };
  for (const [name, feed] of Object.entries(feeds)) {
    record(['feed', name], () => {
      const [signer, checker] = [createSign('sha1'), createVerify('sha1')];
      const returned = [feed(signer), feed(checker)].filter(Array.isArray);
      return [
        returned,
        verify('sha1', MESSAGE, keys.public, signer.sign(keys.private)),
        checker.verify(keys.public, signature),
      ];
    });
  }
  for (const encoding of ['hex', 'base64', 'base64url', 'latin1', 'buffer', undefined, 'base32']) {
    record(['signature as', encoding], () => {
      const signed = createSign('sha1').update(MESSAGE).sign(files.pkcs8.pem, encoding);
      return [typeof signed, verifier().verify(files.spki.pem, signed, encoding)];
    });
  }
  for (const dsaEncoding of ['der', 'ieee-p1363', 'compact']) {
    record(['Sign', dsaEncoding], () => {
      const key = { key: keys.private, dsaEncoding };
      return verify('sha1', MESSAGE, key, createSign('sha1').update(MESSAGE).sign(key));
    });
    for (const [name, each] of Object.entries(signaturesOf(files))) {
      record(['Verify', dsaEncoding, name], () => verifier().verify({ key: keys.public, dsaEncoding }, each));
    }
  }
  const [signer, checker] = [createSign('sha1'), verifier()];
  for (const [turn, key] of [undefined, keys.public, 'junk', keys.private, keys.private].entries()) {
    record(['one Sign, turn', turn], () => typeof signer.sign(key));
  }
  record('update when used', () => typeof signer.update('more'));
  for (const turn of [1, 2]) record(['one Verify, turn', turn], () => checker.verify(keys.public, signature));
}

function agree({ createPublicKey, diffieHellman }, files, keys, record) {
  const objects = {
    ...keys,
    peer: createPublicKey(files.peer),
    otherCurve: createPublicKey(files.otherCurve),
    none: undefined,
  };
  for (const [name, key] of Object.entries(objects)) {
    record(['diffieHellman with', name], () => diffieHellman({ privateKey: keys.private, publicKey: key }));
    record(['diffieHellman by', name], () => diffieHellman({ privateKey: key, publicKey: keys.public }));
  }
  record('diffieHellman with no options', () => diffieHellman());
}
