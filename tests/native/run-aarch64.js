// Tests the PMULL back end's fields and multiplications, under qemu-user.
import { fail, outputOf, run, rustEnvironment } from '../../bindings/build/index.js';

const TARGET = 'aarch64-unknown-linux-gnu';
const LINKER = 'aarch64-linux-gnu-gcc';
const EMULATOR = 'qemu-aarch64';

for (const program of [LINKER, EMULATOR]) {
  if (!outputOf(program, ['--version'])) {
    fail(`${program} is missing: on Debian, install crossbuild-essential-arm64 and qemu-user`);
  }
}
const env = {
  ...rustEnvironment(TARGET),
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER: LINKER,
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER: `${EMULATOR} -cpu cortex-a72 -L /usr/aarch64-linux-gnu`,
};
const tests = ['--package', 'binary-curves', '--test', 'suite', '--', 'pmull::'];
run('cargo', ['test', '--target', TARGET, ...tests], { env, stdio: 'inherit' });
