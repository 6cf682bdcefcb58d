//! The kernel that a module of the npm package imports. Each instance has one, with which it shares its memory.

use super::{Aligned, ByAddress, Emitted};
use crate::backend::wasm::Simd;
use crate::low::{Block, Coordinate, Poly, Polynomial};
use core::mem::{MaybeUninit, transmute};

include!(concat!(env!("OUT_DIR"), "/widths.rs"));

kernel_functions!(declare! { #[link(wasm_import_module = "kernel")] prefix ""; });

#[link(wasm_import_module = "kernel")]
unsafe extern "C" {
    fn describe(polynomial: *mut [u64; 10], constants: *mut u8);
}

static mut CONSTANTS: MaybeUninit<Aligned<MOST_CONSTANT_BYTES>> = MaybeUninit::uninit();

#[inline(always)]
fn constants() -> *const u8 {
    (&raw const CONSTANTS).cast()
}

/// The imported kernel, once it is known to be that of this polynomial, whose elements have `BLOCKS` blocks.
#[derive(Clone, Copy)]
pub struct Imported<const BLOCKS: usize>(Polynomial);

impl<const BLOCKS: usize> Imported<BLOCKS> {
    /// `None` if the polynomial is of another width, or is not the kernel's.
    #[inline(always)]
    pub fn field(polynomial: &Polynomial) -> Option<Simd<Self, BLOCKS>> {
        (polynomial.degree().div_ceil(128) == BLOCKS && *polynomial.bits() == load())
            .then_some(Simd(Self(*polynomial)))
    }
}

/// Has the kernel write its constants, and returns its polynomial.
fn load() -> Coordinate {
    let mut polynomial = Coordinate::ZERO;
    // SAFETY: both have room for any kernel's. An instance has one thread, and its kernel writes the same each time.
    unsafe { describe(&raw mut polynomial.0, (&raw mut CONSTANTS).cast()) };
    polynomial
}

macro_rules! widths {
    ($($blocks:literal)*) => {$(
        const _: () = {
            type Scratch = Aligned<{ MOST_SCRATCH_BYTES[$blocks - 1] }>;

            impl Emitted for Imported<$blocks> {
                type Scratch = Scratch;

                #[inline(always)]
                fn polynomial(&self) -> &Polynomial {
                    &self.0
                }

                kernel_functions!(forward! { $blocks; });
            }
        };
    )*};
}
widths!(1 2 3 4 5);
