// No secret is left in a module's memory after a call.
import { describe, expect, test } from 'vitest';
import { ecdhModules, prepareEcdh } from '../support/ecdh-operations.js';
import { load, Player, partsOf } from '../support/replay.js';
import { CURVES_OF_MODULE, prepareCurve, prepareEncryption, prepareKeyFiles } from '../support/secret-operations.js';
import { instrument } from '../support/tracer.js';

const { fieldsLength, writeFields } = load('runtime/fields.js');
const PIECE_BYTES = 8;

/** Where memory holds a piece of one of the secrets, in either byte order. Every 11 bytes in a row hold a piece. */
function findPieces(memory, secrets) {
  const pieces = secrets
    .flatMap((secret) => [Buffer.from(secret), Buffer.from(secret).reverse()])
    .flatMap((bytes) =>
      Array.from({ length: (bytes.length - 4) >> 2 }, (_, i) => bytes.subarray(4 * i, 4 * i + PIECE_BYTES)),
    );
  return pieces.map((piece) => memory.indexOf(piece)).filter((address) => address >= 0);
}

const firstDifference = (a, b) => (a.equals(b) ? undefined : a.findIndex((byte, address) => byte !== b[address]));

/**
 * Scans for the key, the nonce and the shared secret. Then compares the memory that different secrets leave, which
 * also finds their recodings, and whatever else derives from them in any form.
 */
function expectNothingLeft({ operations, player, states }) {
  for (const [tables, state] of Object.entries(states)) {
    for (const { name, runs } of operations) {
      // Extreme keys are mostly zeros or ones, which a scan finds anywhere.
      const [random, other, extreme] = runs.map(({ calls }) => calls);
      const memories = [random, other, extreme].map((calls) => {
        player.restore(state);
        return calls.map((call) => player.play([call]).snapshot());
      });
      memories[0].forEach((memory, step) => {
        const where = `${name}, ${tables}, after ${random[step].operation}`;
        expect.soft(findPieces(memory, runs[0].handled), where).toEqual([]);
        for (const others of memories.slice(1))
          expect.soft(firstDifference(memory, others[step]), where).toBeUndefined();
      });
    }
  }
}

describe.each(Object.entries(CURVES_OF_MODULE))('module %s', (moduleName, curveNames) => {
  test.each(curveNames.slice(0, 2))('keeps nothing of a secret on %s', (curveName) => {
    expectNothingLeft(prepareCurve(moduleName, curveName));
  });
});

test.each(ecdhModules)('module %s keeps nothing of a secret', (name) => {
  expectNothingLeft(prepareEcdh(name));
});

test('the module for key files keeps nothing of a secret', () => {
  expectNothingLeft(prepareKeyFiles('sect283k1'));
});

test('the module with the ciphers keeps nothing of a key or a passphrase', () => {
  expectNothingLeft(prepareEncryption('sect283k1'));
});

describe('on sect283k1', () => {
  const { operations, player, states } = prepareCurve('width3 on f283', 'sect283k1');
  const runOf = (name) => operations.find((operation) => operation.name === name).runs;

  /** The memory when a call is stopped after so many of its events, or has ended, and nothing is wiped. */
  function interrupted(compiled, { operation, fields, options }, events) {
    const { exports, memory } = new Player(compiled).restore(states.warm);
    writeFields(fields, memory, exports.buffer_address());
    exports.trace_limit.value = exports.trace_length.value + events;
    try {
      exports[operation](fieldsLength(fields), ...options);
    } catch (error) {
      expect(error).toBeInstanceOf(WebAssembly.RuntimeError);
    }
    return Buffer.from(exports.memory.buffer);
  }

  test.each(['computeSecret', 'sign'])('both checks see the secrets of %s before they are wiped', (name) => {
    const compiled = partsOf('width3 on f283').map((wasm) => new WebAssembly.Module(instrument(wasm)));
    const [first, second] = runOf(name);
    const [midway, atEnd] = [3000n, 1n << 40n].map((events) => interrupted(compiled, first.calls.at(-1), events));
    expect(first.handled).toHaveLength(2);
    for (const secret of first.handled) expect(findPieces(Buffer.concat([midway, atEnd]), [secret])).not.toEqual([]);
    const otherAtEnd = interrupted(compiled, second.calls.at(-1), 1n << 40n);
    expect(firstDifference(atEnd, otherAtEnd)).toBeLessThan(player.exports.stack_bytes.value);
  });

  test('a refused public key leaves no secret key behind', () => {
    const [{ calls, handled }] = runOf('computeSecret');
    const [parameters, secretKey, publicKey] = calls[0].fields;
    const offCurve = publicKey.with(-1, publicKey.at(-1) ^ 1);
    const call = { ...calls[0], fields: [parameters, secretKey, offCurve], outcome: 23 };
    expect(findPieces(player.restore(states.cold).play([call]).memory, handled)).toEqual([]);
  });
});
