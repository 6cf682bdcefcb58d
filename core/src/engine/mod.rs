//! The boundary between code that is generic over the field and code that is not.
//!
//! A curve picks its field and back end once, and keeps them as an [`Engine`]. Keys, signatures and bindings
//! then pass plain [`Words`], and cross this boundary once for each multiplication.

mod batch;
mod generic;

pub use generic::GenericEngine;

use crate::backend::{self, Backend, FieldUser};
use crate::curve::{Affine, Ordinate, Parameters, Projective, Secrecy};
use crate::error::Error;
use crate::field::{Field, RuntimeField, Tuned, tuned};
use crate::scalar::{Digits, Order};
use crate::words::Words;
use alloc::boxed::Box;
use alloc::sync::Arc;
use batch::{Lanes, MakeLanes};
use crypto_bigint::Choice;

/// A secret scalar and a public point.
pub type Agreement = (Words, Affine<Words>);

/// One of the two parts of a split multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Low,
    High,
}

/// Constant-time group operations. Scalars are below n, and points are in the subgroup.
/// An [`Affine`] operand is public; a [`Projective`] one may be secret.
pub trait Engine: Send + Sync {
    fn order(&self) -> &Order;
    fn validate(&self, x: &Words, y: &Ordinate, secrecy: Secrecy) -> Result<Affine<Words>, Error>;
    /// A public point's coordinates, for work that is thrown away unless [`Self::validate`] passes too.
    fn complete_unchecked(&self, x: &Words, y: &Ordinate) -> Affine<Words>;
    /// The low bit of y/x. This point may be secret.
    fn compression_bit(&self, p: &Affine<Words>) -> u32;

    fn neutral(&self) -> Projective<Words>;
    /// This point may be secret.
    fn lift(&self, p: &Affine<Words>) -> Projective<Words>;
    /// The neutral gives (0, 0).
    fn to_affine(&self, p: &Projective<Words>) -> Affine<Words>;
    /// The neutral gives 0.
    fn x_of(&self, p: &Projective<Words>) -> Words;
    fn add(&self, p: &Projective<Words>, q: &Projective<Words>) -> Projective<Words>;
    fn equals(&self, p: &Projective<Words>, q: &Projective<Words>) -> Choice;

    fn multiply(&self, k: &Words, p: &Projective<Words>) -> Projective<Words>;
    fn multiply_generator(&self, k: &Words) -> Projective<Words>;
    /// u·G + v·P, for public scalars.
    fn double_multiply_vartime(&self, u: &Words, v: &Words, p: &Affine<Words>)
    -> Projective<Words>;
    /// The x of k·P, for k ≠ 0.
    fn shared_x(&self, k: &Words, p: &Affine<Words>) -> Words;
    /// The same for many, with one inversion.
    fn shared_x_batch(&self, agreements: &[Agreement], out: &mut [Words]);

    /// The number of digits that a split divides, and the best place for it. `None` if there is no split.
    fn split_point(&self) -> Option<(usize, usize)>;
    /// The digits of each [`Half`] of k. `at` is above 0 and below the number of digits.
    fn split_digits(&self, k: &Words, at: usize) -> [Digits; 2];
    /// The halves of k·P add up to it.
    fn multiply_half(
        &self,
        half: Half,
        at: usize,
        digits: &Digits,
        p: &Affine<Words>,
    ) -> Projective<Words>;
    fn x_of_sum(&self, p: &Projective<Words>, q: &Projective<Words>) -> Words;
}

/// Builds a curve's engine. The parameters must be those of a named curve, or have passed `check_parameters`.
pub type Factory = fn(&Parameters) -> Arc<dyn Engine>;

struct MakeEngine<'a>(&'a Parameters, Order, Option<Box<dyn Lanes>>);

impl FieldUser for MakeEngine<'_> {
    type Output = Arc<dyn Engine>;

    #[inline]
    fn with<F: Field + Send + Sync + 'static>(self, field: F) -> Arc<dyn Engine> {
        Arc::new(GenericEngine::new(field, self.0, self.1, self.2))
    }
}

/// Always inlined, so that a back end that is known when compiling leaves out the others.
#[inline(always)]
fn tuned_engine<P: Tuned, const N: usize, const LIMBS: usize>(
    parameters: &Parameters,
    backend: Backend,
) -> Arc<dyn Engine> {
    let lanes = backend::with_lanes::<P, N, _>(backend, MakeLanes(parameters));
    backend::with_tuned::<P, N, _>(
        backend,
        MakeEngine(parameters, Order::new::<LIMBS>(parameters), lanes),
    )
}

#[inline]
fn runtime_engine(parameters: &Parameters, backend: Backend) -> Arc<dyn Engine> {
    let order = Order::new::<{ crypto_bigint::U576::LIMBS }>(parameters);
    MakeEngine(parameters, order, None).with(RuntimeField::new(&parameters.polynomial, backend))
}

macro_rules! factories {
    ($($module:ident $name:ident $integer:ident $exponents:tt;)*) => {
        /// One [`Factory`] for each tuned field, and one for any field. Each links only its own code.
        pub mod engines {
            use super::*;
            $(pub fn $module(parameters: &Parameters) -> Arc<dyn Engine> {
                debug_assert_eq!(parameters.polynomial, tuned::$name::POLYNOMIAL);
                tuned_engine::<tuned::$name, { tuned::$name::BLOCKS }, { crypto_bigint::$integer::LIMBS }>(
                    parameters,
                    Backend::fastest(),
                )
            })*

            pub fn any_field(parameters: &Parameters) -> Arc<dyn Engine> {
                runtime_engine(parameters, Backend::fastest())
            }
        }

        /// The name in [`engines`] of the tuned field with this curve's polynomial.
        pub fn tuned_module_of(parameters: &Parameters) -> Option<&'static str> {
            $(if parameters.polynomial == tuned::$name::POLYNOMIAL {
                return Some(stringify!($module));
            })*
            None
        }

        /// The best engine that `backend` has for the curve.
        pub fn engine_on(parameters: &Parameters, backend: Backend) -> Arc<dyn Engine> {
            $(if parameters.polynomial == tuned::$name::POLYNOMIAL {
                return tuned_engine::<tuned::$name, { tuned::$name::BLOCKS }, { crypto_bigint::$integer::LIMBS }>(
                    parameters, backend,
                );
            })*
            runtime_engine(parameters, backend)
        }
    };
}
tuned_polynomials!(factories);

pub fn fastest_engine(parameters: &Parameters) -> Arc<dyn Engine> {
    engine_on(parameters, Backend::fastest())
}
