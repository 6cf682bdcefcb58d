import { addOnFolder } from '../../../bindings/build/index.js';
import { runModule } from '../../support/node.js';

/** Runs a module in a new process, where `goNative()` loads the add-on. Returns what it gives to `report`. */
export async function reportOf(body, { flags = [], env = {} } = {}) {
  const source = `
    import { createRequire } from 'node:module';
    const require = createRequire(process.cwd() + '/');
    const folder = ${JSON.stringify(addOnFolder)};
    const goNative = () => require(folder);
    const hex = (bytes) => Buffer.from(bytes).toString('hex');
    const report = (value) => console.log(JSON.stringify(value));
    ${body}`;
  return JSON.parse(await runModule(source, flags, { env: { ...process.env, ...env } }));
}
