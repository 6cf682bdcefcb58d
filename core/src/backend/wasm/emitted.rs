//! The functions that build.rs emits for each tuned field. docs/kernel.md explains them.

use crate::backend::{Tuned, tuned};
use crate::low::{Block, Poly, Polynomial};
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
pub trait Emitted: Copy + Send + Sync + 'static {
    type Scratch;

    fn polynomial(&self) -> &Polynomial;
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
        )($($argument,)* constants())
    };
    ($symbol:path, $arguments:tt -> $output:ty) => {
        if const { size_of::<$output>() == size_of::<Block>() } {
            call!($symbol, $arguments as ByAddress<$output>).value
        } else {
            call!($symbol, $arguments as $output)
        }
    };
}

/// Calls a macro with any leading tokens, and then the functions of a kernel.
macro_rules! kernel_functions {
    ($callback:ident! { $($leading:tt)* }) => {
        $callback! {
            $($leading)*
            prepare(s: *mut Scratch, a: &Poly<N>, b: &Poly<N>);
            prepare_table(s: *mut Scratch, b: &Poly<N>);
            multiply(s: *mut Scratch, t: *mut Scratch) -> Poly<N>;
            multiply_sum(s: *mut Scratch, t: *mut Scratch) -> Poly<N>;
            square(times: usize, a: &Poly<N>) -> Poly<N>;
            square_pair(times: usize, a: &Poly<N>, b: &Poly<N>) -> [Poly<N>; 2];
        }
    };
}

/// Declares the emitted functions, as the module `symbols`.
macro_rules! declare {
    ($(#[$origin:meta])? prefix $prefix:expr; $($function:ident($($argument:ident: $type:ty),*) $(-> $output:ty)?;)*) => {
        mod symbols {
            use super::*;

            // Only addresses are passed, and `call!` gives them their true types.
            const N: usize = 1;
            type Scratch = u8;
            #[expect(improper_ctypes, reason = "vectors only ever pass by address")]
            $(#[$origin])?
            unsafe extern "C" {$(
                #[link_name = concat!($prefix, stringify!($function))]
                pub fn $function($($argument: $type,)* constants: *const u8) $(-> ByAddress<$output>)?;
            )*}
        }
    };
}

/// Defines the functions of [`Emitted`] on those of `symbols`, for elements of so many blocks.
macro_rules! forward {
    ($blocks:expr; $($function:ident($($argument:ident: $type:ty),*) $(-> $output:ty)?;)*) => {$(
        #[inline(always)]
        unsafe fn $function<const N: usize>($($argument: $type),*) $(-> $output)? {
            const { assert!(N == $blocks) };
            // SAFETY: the elements are as wide as the kernel's, as just asserted. The constants
            // are the kernel's own, and the caller vouches for the rest.
            unsafe { call!(symbols::$function, ($($argument: $type),*) $(-> $output)?) }
        }
    )*};
}

macro_rules! link {
    ($($module:ident $name:ident $integer:ident $exponents:tt;)*) => {$(mod $module {
        use super::*;

        include!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".rs"));
        kernel_functions!(declare! { prefix concat!("binary_curves_", stringify!($module), "_"); });

        #[inline(always)]
        fn constants() -> *const u8 {
            CONSTANTS.0.as_ptr()
        }

        impl Emitted for tuned::$name {
            type Scratch = Scratch;

            #[inline(always)]
            fn polynomial(&self) -> &Polynomial {
                &Self::POLYNOMIAL
            }

            kernel_functions!(forward! { tuned::$name::BLOCKS; });
        }
    })*};
}
tuned_polynomials!(link);
other_named_polynomials!(link);
dstu_polynomials!(link);

#[cfg(imported_kernel)]
#[path = "imported.rs"]
pub mod imported;
