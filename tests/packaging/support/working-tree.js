import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../../support/node.js';

/** Copies what a clone would hold if every change were committed. */
export async function copyWorkingTree(folder) {
  const files = await run('git', ['ls-files', '--cached', '--others', '--exclude-standard', '-z']);
  for (const file of files.split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  }
}
