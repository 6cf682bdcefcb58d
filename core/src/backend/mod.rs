//! The implementations of [`Field`], and the choice between them. With `low/vector.rs`, the only unsafe code.
//!
//! A back end is picked once for each curve, by [`with_field`], and never inside an operation.
#![allow(unsafe_code)]

include!("tuned_polynomials.rs");

#[cfg(aarch64_simd)]
pub mod aarch64;
mod barrett;
pub mod clmul;
pub mod portable;
mod runtime;
pub mod tuned;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub mod wasm;
#[cfg(x86_64_simd)]
pub mod x86;

pub use runtime::RuntimeField;
pub use tuned::Tuned;

use crate::low::{Block, Field, Polynomial};

/// A way to multiply polynomials over GF(2). Every one runs in constant time.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    /// Integer multiplication with holes.
    Portable,
    /// PCLMULQDQ.
    #[cfg(x86_64_simd)]
    Pclmul(x86::Pclmul),
    /// VPCLMULQDQ on 256 bits: two products at once.
    #[cfg(x86_64_simd)]
    Vpclmul(x86::Vpclmul),
    /// The same with AVX-512, and four products at once in batches.
    #[cfg(x86_64_simd)]
    Vpclmul512(x86::Vpclmul512),
    /// PMULL.
    #[cfg(aarch64_simd)]
    Pmull(aarch64::Pmull),
    /// The SIMD128 swizzle comb.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

impl Backend {
    /// Every back end that this processor runs, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Portable),
            #[cfg(x86_64_simd)]
            x86::Pclmul::detect().map(Self::Pclmul),
            #[cfg(x86_64_simd)]
            x86::Vpclmul::detect().map(Self::Vpclmul),
            #[cfg(x86_64_simd)]
            x86::Vpclmul512::detect().map(Self::Vpclmul512),
            #[cfg(aarch64_simd)]
            aarch64::Pmull::detect().map(Self::Pmull),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Self::Simd128),
        ]
        .into_iter()
        .flatten()
    }

    #[inline]
    pub fn fastest() -> Self {
        // Known when compiling, so that a module holds no other back end.
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return Self::Simd128;
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        Self::available().last().unwrap_or(Self::Portable)
    }

    #[cfg(feature = "internals")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(x86_64_simd)]
            Self::Pclmul(_) => "pclmul",
            #[cfg(x86_64_simd)]
            Self::Vpclmul(_) => "vpclmul",
            #[cfg(x86_64_simd)]
            Self::Vpclmul512(..) => "vpclmul512",
            #[cfg(aarch64_simd)]
            Self::Pmull(_) => "pmull",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => "simd128",
        }
    }

    /// The unreduced product of two polynomials of at most `bits` bits, added to `out`, which has twice
    /// as many blocks as hold them.
    #[inline]
    pub fn product(self, bits: usize, a: &[Block], b: &[Block], out: &mut [Block]) {
        let blocks = bits.div_ceil(128);
        let (a, b, out) = (&a[..blocks], &b[..blocks], &mut out[..2 * blocks]);
        match self {
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => wasm::product(bits, a, b, out),
            Self::Portable => clmul::product(portable::Holes, a, b, out),
            #[cfg(x86_64_simd)]
            Self::Pclmul(cpu) => clmul::product(cpu, a, b, out),
            #[cfg(x86_64_simd)]
            Self::Vpclmul(cpu) => clmul::product(cpu, a, b, out),
            #[cfg(x86_64_simd)]
            Self::Vpclmul512(cpu) => clmul::product(cpu, a, b, out),
            #[cfg(aarch64_simd)]
            Self::Pmull(cpu) => clmul::product(cpu, a, b, out),
        }
    }
}

/// Code that is generic over the field, waiting to be given one.
pub trait FieldUser: Sized {
    type Output;

    fn with<F: Field>(self, field: F) -> Self::Output;

    /// A tuned field comes with more: the `LIMBS` that hold a group order over it, and its widest form,
    /// whose elements hold as many values side by side as the back end can multiply at once.
    #[inline(always)]
    fn with_tuned<P: Tuned, const LIMBS: usize>(
        self,
        field: impl Field,
        _widest: impl Field,
    ) -> Self::Output {
        self.with(field)
    }

    /// A field of one lane, with the `LIMBS` that hold a group order over it.
    #[cfg(imported_kernel)]
    #[inline(always)]
    fn with_limbs<const LIMBS: usize>(self, field: impl Field) -> Self::Output {
        self.with(field)
    }
}

/// Runs `user` on the best code that `backend` has for this polynomial. This is the one switch on it.
#[cfg(not(imported_kernel))]
#[inline(always)]
pub fn with_field<U: FieldUser>(polynomial: &Polynomial, backend: Backend, user: U) -> U::Output {
    macro_rules! choose {
        ($($module:ident $name:ident $integer:ident $exponents:tt;)*) => {$(
            if *polynomial == tuned::$name::POLYNOMIAL {
                return tuned::$name::with_field(backend, user);
            }
        )*};
    }
    tuned_polynomials!(choose);
    user.with(RuntimeField::with_named_kernel(polynomial, backend))
}

/// Runs `user` on the imported kernel if that is this polynomial's, and on the run-time field if not.
#[cfg(imported_kernel)]
#[inline(always)]
pub fn with_field<U: FieldUser>(polynomial: &Polynomial, backend: Backend, user: U) -> U::Output {
    with_width::<1, 5, U>(polynomial, user)
        .unwrap_or_else(|user| user.with(RuntimeField::new(polynomial, backend)))
}

/// Runs `user` on the imported kernel, or gives it back. Only the code for elements of `LEAST` to `MOST` blocks is linked.
#[cfg(imported_kernel)]
#[inline(always)]
pub fn with_width<const LEAST: usize, const MOST: usize, U: FieldUser>(
    polynomial: &Polynomial,
    user: U,
) -> Result<U::Output, U> {
    macro_rules! choose {
        ($($blocks:literal $integer:ident),*) => {$(
            if const { LEAST <= $blocks && $blocks <= MOST } {
                if let Some(field) = wasm::Imported::<$blocks>::field(polynomial) {
                    return Ok(user.with_limbs::<{ crypto_bigint::$integer::LIMBS }>(field));
                }
            }
        )*};
    }
    // Each integer holds the highest degree that a kernel of that width has.
    choose!(1 U128, 2 U256, 3 U384, 4 U448, 5 U576);
    Err(user)
}

/// The name of the kernel for this polynomial, such as `f283`.
#[cfg(feature = "internals")]
pub fn kernel_name(polynomial: &Polynomial) -> Option<&'static str> {
    macro_rules! list {
        ($($module:ident $name:ident $integer:ident $exponents:tt;)*) => {
            &[$((tuned::$name::POLYNOMIAL, tuned::$name::NAME)),*]
        };
    }
    static NAMES: [&[(Polynomial, &str)]; 3] =
        [tuned_polynomials!(list), other_named_polynomials!(list), dstu_polynomials!(list)];
    NAMES.into_iter().flatten().find(|(known, _)| known == polynomial).map(|&(_, name)| name)
}

/// Always inlined, so that a back end that is known when compiling leaves out the others.
#[inline(always)]
fn on_backend<P: Tuned, const N: usize, const LIMBS: usize, U: FieldUser>(
    backend: Backend,
    user: U,
) -> U::Output {
    #[cfg(any(x86_64_simd, aarch64_simd))]
    macro_rules! on_clmul {
        ($cpu:expr, $widest:expr) => {
            user.with_tuned::<P, LIMBS>(
                clmul::Clmul::<_, P, N>::new($cpu),
                clmul::Clmul::<_, P, N>::new($widest),
            )
        };
    }
    match backend {
        // Products dwarf everything else here, so code for each polynomial would gain little.
        Backend::Portable => {
            let field = RuntimeField::new(&P::POLYNOMIAL, backend);
            user.with_tuned::<P, LIMBS>(field.clone(), field)
        }
        #[cfg(x86_64_simd)]
        Backend::Pclmul(cpu) => on_clmul!(cpu, cpu),
        #[cfg(x86_64_simd)]
        Backend::Vpclmul(cpu) => on_clmul!(cpu, cpu.two_lanes()),
        #[cfg(x86_64_simd)]
        Backend::Vpclmul512(cpu) => on_clmul!(cpu, cpu.four_lanes()),
        #[cfg(aarch64_simd)]
        Backend::Pmull(cpu) => on_clmul!(cpu, cpu),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Backend::Simd128 => {
            let field = wasm::Simd::<P, N>::default();
            user.with_tuned::<P, LIMBS>(field, field)
        }
    }
}
