// Both tarballs, installed outside the checkout and run with no Rust.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { root, run } from '../support/node.js';
import { withEsbuild } from './support/bundlers.js';
import { runTool, runtimes, toolBinary, toolScript, toolsFolder } from './support/tools.js';

const { app: plainApp, tarball, expected } = inject('installed');
// A worker finds the binary by its URL, where these characters are escaped.
const scratch = mkdtempSync(join(tmpdir(), 'binary-curves native é-'));
const app = join(scratch, 'app');
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const NATIVE_BACKEND = expect.stringMatching(/mul|^portable$/);
const PRINT_BACKEND = 'console.log(JSON.stringify(sect283k1.backend));';
const PROGRAMS = {
  'native.js': `import 'binary-curves-native';
    import { sect283k1 } from 'binary-curves';
    ${PRINT_BACKEND}
    import('./import.js');`,
  'native.cjs': `const { sect283k1 } = require('binary-curves');
    sect283k1.keygen();
    require('binary-curves-native');
    ${PRINT_BACKEND}
    import('./require.cjs');`,
};

let nativeTarball;
beforeAll(async () => {
  nativeTarball = join(root, await run('npm', ['run', '--silent', 'pack:native']));
  cpSync(join(root, 'tests/runtimes/app'), app, { recursive: true });
  cpSync(join(plainApp, 'input.js'), join(app, 'input.js'));
  const files = { ...PROGRAMS, 'package.json': '{ "private": true, "type": "module" }' };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(app, file), text);
  await run('npm', ['install', '--offline', '--no-audit', tarball, nativeTarball], { cwd: app });
});

async function expectNativeSuccess(program, args) {
  const { stdout, stderr } = await runTool(program, args, app, { PATH: '' });
  expect(stderr).toBe('');
  const printed = stdout.trim().split('\n');
  expect(printed.map((line) => JSON.parse(line))).toEqual([NATIVE_BACKEND, expected]);
}

test('it brings no other package, and publint has nothing to say', async () => {
  const installed = readdirSync(join(app, 'node_modules')).filter((entry) => entry[0] !== '.');
  expect(installed).toEqual(['binary-curves', 'binary-curves-native']);
  const { stdout } = await runTool(process.execPath, [toolScript('publint'), 'run', nativeTarball, '--strict'], app);
  expect(stdout).toContain('All good!');
});

describe('in a bundle', () => {
  const bun = toolBinary('@oven', 'bin/bun');
  const byEsbuild = (options) => async (folder) => {
    expect(await withEsbuild(app, 'native.js', folder, { platform: 'node', ...options })).toEqual([]);
    return [process.execPath, [join(folder, 'native.js')]];
  };
  const loader = { '.node': 'copy' };
  const banner = { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" };

  test('that leaves it external', async () => {
    await expectNativeSuccess(...(await byEsbuild({ external: ['binary-curves-native'] })(join(app, 'bundle'))));
  });

  test.each(
    Object.entries({
      'esbuild, as CommonJS': byEsbuild({ loader, format: 'cjs' }),
      'esbuild, as a module': byEsbuild({ loader, banner }),
      async ncc(folder) {
        await runTool(process.execPath, [toolScript('ncc'), 'build', 'native.js', '--no-cache', '--out', folder], app);
        return [process.execPath, [join(folder, 'index.js')]];
      },
      async Bun(folder) {
        await runTool(bun, ['build', 'native.js', '--target=bun', '--outdir', folder], app);
        return [bun, ['--no-install', join(folder, 'native.js')]];
      },
    }),
  )('by %s, every entry point runs natively', async (name, bundle) => {
    // Beside the app, where its node_modules is out of reach.
    const folder = join(scratch, name);
    const command = await bundle(folder);
    if (name.endsWith('module')) writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await expectNativeSuccess(...command);
  });

  test('by Next.js, a route runs natively with serverExternalPackages', async () => {
    // Next takes its own packages only from a folder above the project.
    const project = join(toolsFolder, 'target/next-app');
    onTestFinished(() => rmSync(project, { recursive: true, force: true }));
    for (const path of ['node_modules', 'check.js', 'entries.js', 'input.js']) {
      cpSync(join(app, path), join(project, path), { recursive: true });
    }
    const config = { serverExternalPackages: ['binary-curves-native'], turbopack: { root: toolsFolder } };
    const files = {
      'package.json': '{ "private": true, "type": "module" }',
      'next.config.js': `export default ${JSON.stringify(config)};`,
      'app/check/route.js': `import 'binary-curves-native';
        import { check } from '../../check.js';
        import * as entries from '../../entries.js';
        // The build runs it, and keeps the answer.
        export const dynamic = 'force-static';
        export const GET = async () => Response.json([entries.main.sect283k1.backend, await check(entries)]);`,
    };
    mkdirSync(join(project, 'app/check'), { recursive: true });
    for (const [file, text] of Object.entries(files)) writeFileSync(join(project, file), text);
    await runTool(process.execPath, [toolScript('next'), 'build'], project, { NEXT_TELEMETRY_DISABLED: '1' });
    const answer = readFileSync(join(project, '.next/server/app/check.body'), 'utf8');
    expect(JSON.parse(answer)).toEqual([NATIVE_BACKEND, expected]);
  });
});

for (const [name, program, flags] of runtimes()) {
  describe.skipIf(!program)(`in ${name}`, () => {
    const permissions = name === 'Deno' ? ['--allow-ffi'] : [];

    test.each(Object.keys(PROGRAMS))('%s runs every entry point', async (file) => {
      await expectNativeSuccess(program, [...flags, ...permissions, file]);
    });
  });
}
