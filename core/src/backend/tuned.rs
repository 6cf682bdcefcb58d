//! The tuned polynomials as types.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use super::wasm::Emitted;
use super::{Backend, FieldUser};
use crate::low::Polynomial;
// Only WebAssembly has emitted kernels. Elsewhere the bound asks for nothing.
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
use core::marker::Sized as Emitted;

/// A polynomial that is known when compiling.
pub trait Tuned: Emitted + Copy + Default + Send + Sync + 'static {
    /// That of its WebAssembly kernel.
    #[cfg(feature = "internals")]
    const NAME: &'static str;
    /// From the degree down to 0.
    const EXPONENTS: &'static [usize];
    const POLYNOMIAL: Polynomial = Polynomial::from_exponents(Self::EXPONENTS);
    const WORDS: usize = Self::EXPONENTS[0].div_ceil(64);
    const BLOCKS: usize = Self::EXPONENTS[0].div_ceil(128);

    /// Runs `user` on this field. No other field's code is linked on its account.
    fn with_field<U: FieldUser>(backend: Backend, user: U) -> U::Output;
}

macro_rules! define {
    ($($module:ident $name:ident $integer:ident $exponents:tt;)*) => {$(
        #[derive(Clone, Copy, Default)]
        pub struct $name;

        impl Tuned for $name {
            #[cfg(feature = "internals")]
            const NAME: &'static str = stringify!($module);
            const EXPONENTS: &'static [usize] = &$exponents;

            #[inline(always)]
            fn with_field<U: FieldUser>(backend: Backend, user: U) -> U::Output {
                super::on_backend::<Self, { $name::BLOCKS }, { crypto_bigint::$integer::LIMBS }, U>(backend, user)
            }
        }
    )*};
}
tuned_polynomials!(define);
other_named_polynomials!(define);
dstu_polynomials!(define);
