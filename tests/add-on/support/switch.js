// Runs before each file of the add-on's project, so that the main suites test the native core.
import { createRequire } from 'node:module';
import { sect163k1 } from 'binary-curves';
import { expect } from 'vitest';
import { addOnFolder } from '../../../bindings/build/index.js';

createRequire(import.meta.url)(addOnFolder);
expect(sect163k1.backend).not.toMatch(/wasm/);
