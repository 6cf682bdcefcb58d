import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';
import { chromiumPath } from './bindings/build/index.js';

if (!chromiumPath) {
  const advice = 'Install it, or set CHROMIUM to its path.';
  if (process.env.CI) throw new Error(`Chromium was not found, and CI must run the browser suites. ${advice}`);
  console.warn(`Chromium was not found, so every browser suite is skipped. ${advice}`);
}

// Tests import the built package by its name, and Node loads it as it would for a user.
const shared = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Vitest would leave a core free, which is half of a small machine.
  maxWorkers: availableParallelism(),
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...shared,
          name: 'main',
          include: ['tests/**/*.test.{js,ts}'],
          exclude: [...defaultExclude, 'tests/{packaging,native,add-on,demo/page}/**'],
        },
      },
      // The page races its workers, so it runs last and alone.
      {
        test: {
          ...shared,
          name: 'demo',
          include: chromiumPath ? ['tests/demo/page/*.test.js'] : [],
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          ...shared,
          name: 'add-on',
          include: ['tests/{add-on,api}/*.test.js'],
          globalSetup: 'tests/add-on/support/build.js',
          setupFiles: 'tests/add-on/support/switch.js',
        },
      },
      {
        test: {
          ...shared,
          name: 'packaging',
          include: ['tests/packaging/**/*.test.{js,ts}'],
          globalSetup: 'tests/packaging/support/setup.js',
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
      {
        test: {
          name: 'native',
          include: ['tests/native/**/*.test.js'],
          // Each file builds with cargo, on every core.
          fileParallelism: false,
          sequence: { groupOrder: 2 },
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
