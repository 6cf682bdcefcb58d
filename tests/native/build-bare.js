// Builds the crate, with its default features, for a target that has no operating system.
import { BARE_TARGET, hasLibraries, run, rustEnvironment } from '../../bindings/build/index.js';

const env = rustEnvironment(BARE_TARGET);
// To build `core` and `alloc` from their sources is an unstable option of cargo's.
const fromSources = hasLibraries(env, BARE_TARGET) ? [] : ['-Zbuild-std=core,alloc'];
// The target has no vector registers, and the hash crates have to be told.
env.RUSTFLAGS = '--cfg sha1_backend="soft" --cfg sha2_backend="soft"';
const unoptimised = ['--config', 'profile.dev.opt-level=0'];
run('cargo', ['build', '--package', 'binary-curves', '--target', BARE_TARGET, ...fromSources, ...unoptimised], {
  env: fromSources.length > 0 ? { ...env, RUSTC_BOOTSTRAP: '1' } : env,
});
