//! The functions that build.rs emits for each tuned field. docs/kernel.md explains them.

use crate::backend::{Tuned, tuned};
use crate::low::{Block, Poly};
use core::mem::transmute;

/// Bytes that start a cache line.
#[repr(C, align(64))]
pub struct Aligned<const BYTES: usize>([u8; BYTES]);

/// A result that the C calling convention returns through a pointer, as the kernels do. It would return an
/// element of one block on the stack of values.
#[repr(C)]
union ByAddress<T: Copy> {
    value: T,
    _not_only_vectors: u8,
}

/// One field's kernel. The generator's `Kernel` says what each function does.
///
/// Scratch memory must have been prepared before it is multiplied, and `times` must not be zero.
#[expect(clippy::missing_safety_doc, reason = "stated once, above")]
pub trait Emitted {
    type Scratch;

    unsafe fn prepare<const N: usize>(s: *mut Self::Scratch, a: &Poly<N>, b: &Poly<N>);
    unsafe fn prepare_table<const N: usize>(s: *mut Self::Scratch, b: &Poly<N>);
    unsafe fn multiply<const N: usize>(s: *mut Self::Scratch, t: *mut Self::Scratch) -> Poly<N>;
    unsafe fn multiply_sum<const N: usize>(s: *mut Self::Scratch, t: *mut Self::Scratch)
    -> Poly<N>;
    unsafe fn square<const N: usize>(times: usize, a: &Poly<N>) -> Poly<N>;
    unsafe fn square_pair<const N: usize>(times: usize, a: &Poly<N>, b: &Poly<N>) -> [Poly<N>; 2];
}

/// Calls an emitted function with these arguments and the field's constants.
///
/// Generic code cannot see that its `N` is the field's. Converting the function, and not its
/// result, spares a copy. So only a result of one block goes through [`ByAddress`].
macro_rules! call {
    ($symbol:path, ($($argument:ident: $type:ty),*) $(as $output:ty)?) => {
        transmute::<*const (), unsafe extern "C" fn($($type,)* *const u8) $(-> $output)?>(
            $symbol as *const (),
        )($($argument,)* CONSTANTS.0.as_ptr())
    };
    ($symbol:path, $arguments:tt -> $output:ty) => {
        if const { size_of::<$output>() == size_of::<Block>() } {
            call!($symbol, $arguments as ByAddress<$output>).value
        } else {
            call!($symbol, $arguments as $output)
        }
    };
}

/// Defines the functions of [`Emitted`] on the emitted ones.
macro_rules! forward {
    ($module:ident: $($function:ident($($argument:ident: $type:ty),*) $(-> $output:ty)?;)*) => {
        mod symbols {
            use super::*;

            const N: usize = Field::BLOCKS;
            #[expect(improper_ctypes, reason = "vectors only ever pass by address")]
            unsafe extern "C" {$(
                #[link_name = concat!("binary_curves_", stringify!($module), "_", stringify!($function))]
                pub fn $function($($argument: $type,)* constants: *const u8) $(-> ByAddress<$output>)?;
            )*}
        }

        impl Emitted for Field {
            type Scratch = Scratch;
            $(
                #[inline(always)]
                unsafe fn $function<const N: usize>($($argument: $type),*) $(-> $output)? {
                    const { assert!(N == Field::BLOCKS) };
                    // SAFETY: the two function types are the same, as just asserted. The constants
                    // are the kernel's own, and the caller vouches for the rest.
                    unsafe { call!(symbols::$function, ($($argument: $type),*) $(-> $output)?) }
                }
            )*
        }
    };
}

macro_rules! link {
    ($($module:ident $name:ident $integer:ident $exponents:tt;)*) => {$(mod $module {
        use super::*;

        type Field = tuned::$name;
        include!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".rs"));

        forward! { $module:
            prepare(s: *mut Scratch, a: &Poly<N>, b: &Poly<N>);
            prepare_table(s: *mut Scratch, b: &Poly<N>);
            multiply(s: *mut Scratch, t: *mut Scratch) -> Poly<N>;
            multiply_sum(s: *mut Scratch, t: *mut Scratch) -> Poly<N>;
            square(times: usize, a: &Poly<N>) -> Poly<N>;
            square_pair(times: usize, a: &Poly<N>, b: &Poly<N>) -> [Poly<N>; 2];
        }
    })*};
}
tuned_polynomials!(link);
other_named_polynomials!(link);
dstu_polynomials!(link);
