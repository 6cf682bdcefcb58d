//! The crate's tests, as one program, so that the generic code is compiled once.

mod api;
mod dstu4145;
mod fields;
mod halving;
#[cfg(feature = "key-files")]
mod key_files;
mod layers;
mod multiplication;
#[cfg(target_arch = "aarch64")]
mod pmull;
mod reference;
mod scalars;
mod signatures;
mod subfield;
#[cfg(feature = "rust-crypto")]
mod traits;
