// The release build branches on no secret, indexes by none and leaves none behind. See secrets/src/main.rs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildRelease } from '../../bindings/build/index.js';
import { run } from '../support/node.js';

/** Valgrind hides some of the processor's instructions, so the two checks may differ. */
function reportBackEnds(check, cases) {
  const all = ['portable', 'pclmul', 'vpclmul', 'vpclmul512', 'pmull'];
  const tested = new Set(cases.map((line) => line.split(' ')[0]));
  const untested = all.filter((name) => !tested.has(name));
  console.log(`${check}: back ends tested: ${[...tested].join(', ')}. NOT tested: ${untested.join(', ')}.`);
}

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('secrets in the release build', () => {
  let program;
  beforeAll(() => {
    program = join(buildRelease('native', ['--bin', 'secret-checks']), 'secret-checks');
  });

  describe("under Valgrind's Memcheck", () => {
    /** The cases that were checked, and each instruction that depends on a secret. */
    async function memcheck(...mode) {
      const log = `${program}.log`;
      const flags = ['--quiet', '--error-limit=no', '--num-callers=1', `--log-file=${log}`];
      const [first, ...cases] = (await run('valgrind', [...flags, program, 'undefined', ...mode])).split('\n');
      const base = Number(first.replace('loaded at ', ''));
      const sites = [];
      const reports = readFileSync(log, 'utf8').matchAll(/== (.*)\n.* at (0x\w+): (.*) \(.*\)/g);
      for (const [, fault, address, name] of reports) {
        sites.push({ fault, name, instruction: await instructionAt(Number(address) - base) });
      }
      // Valgrind emulates a bit test between two registers by an access to memory, which no processor makes.
      return { cases, sites: sites.filter(({ instruction }) => !/^bt +%\w+,%\w+$/.test(instruction)) };
    }

    async function instructionAt(offset) {
      const range = [`--start-address=${offset}`, `--stop-address=${offset + 16}`];
      const listing = await run('objdump', ['--disassemble', '--no-show-raw-insn', ...range, program]).catch(() => '');
      return listing.match(/:\t(.*)/)?.[1];
    }

    test('only `reveal` branches on one, and no address depends on one', async () => {
      const { cases, sites } = await memcheck();
      reportBackEnds('Memcheck', cases);
      const fault = expect.stringMatching(/^Conditional jump/);
      const names = ['binary_curves::secret::reveal', 'binary_curves_formats::secret::reveal'];
      expect(new Set(sites.map(({ name }) => name))).toEqual(new Set(names));
      expect(sites).toMatchObject([{ fault }, { fault }]);
      expect(cases).toEqual(expect.arrayContaining(['portable sect113r1', 'pclmul sect571r1']));
    });

    test("the lab's double-and-add is flagged", async () => {
      const { sites } = await memcheck('control');
      expect(sites.map(({ name }) => name)).toContainEqual(expect.stringContaining('binary_curves_lab::'));
    });
  });

  describe('on the stack and the heap', () => {
    const residue = async (...mode) => (await run(program, ['residue', ...mode])).split('\n');

    test('no call leaves anything that depends on a secret', async () => {
      const lines = await residue();
      reportBackEnds('Residue', lines);
      expect(lines.filter((line) => line.startsWith('FOUND'))).toEqual([]);
      expect(lines).toEqual(expect.arrayContaining(['portable sect113r1', 'pclmul sect571r1']));
    });

    test("the lab's double-and-add does, on both", async () => {
      const places = ['stack', 'heap'].map((place) => expect.stringContaining(`FOUND on the ${place}`));
      expect(await residue('control')).toEqual(expect.arrayContaining(places));
    });
  });
});
