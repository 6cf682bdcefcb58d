//! The boundary between code that is generic over the field and code that is not.
//!
//! A curve picks its field, back end and [`Strategy`] once, and keeps them as an [`Engine`]. Keys, signatures
//! and bindings then pass plain [`Coordinate`]s and [`Integer`]s, and cross this boundary once for each
//! multiplication. Scalars are below n, and points are in the subgroup. An [`Affine`] operand is public,
//! unless it says otherwise; a [`Projective`] one may be secret.

mod by_ladder;
mod by_tau;
mod lanes;
mod multiples;
mod points;
mod strategy;

pub use multiples::{FixedPoint, Multiples};
pub use points::Points;
pub use strategy::{Agreement, Half, Strategy};

use crate::backend::{Backend, FieldUser, RuntimeField, Tuned, with_field};
use crate::curve::{Affine, Projective};
use crate::group::Group;
use crate::low::{Coordinate, Field, Integer, Lazy};
use crate::params::Parameters;
use crate::scalar::{Order, TauRecoding};
use crate::secret::Secrecy;
use alloc::boxed::Box;
use alloc::sync::Arc;
use by_ladder::ByLadder;
use by_tau::ByTau;

/// One curve's arithmetic.
pub struct Engine {
    pub backend: Backend,
    pub order: Order,
    pub points: Arc<dyn Points>,
    pub strategy: Box<dyn Strategy>,
    pub generator: FixedPoint,
    /// A larger table of the generator, for verifying alone.
    generator_vartime: Lazy<Option<Box<dyn Multiples>>>,
}

/// Builds a curve's engine. The parameters must be those of a named curve, or have passed `check_parameters`.
pub type Factory = fn(&Parameters) -> Engine;

impl Engine {
    /// The best engine that `backend` has for the curve.
    pub fn on(parameters: &Parameters, backend: Backend) -> Self {
        with_field(&parameters.polynomial, backend, Build { parameters, backend })
    }

    /// The [`Factory`] that links every field.
    pub fn fastest(parameters: &Parameters) -> Self {
        Self::on(parameters, Backend::fastest())
    }

    /// The [`Factory`] that links one tuned field, which must be the curve's.
    pub fn tuned<P: Tuned>(parameters: &Parameters) -> Self {
        debug_assert_eq!(parameters.polynomial, P::POLYNOMIAL);
        let backend = Backend::fastest();
        P::with_field(backend, Build { parameters, backend })
    }

    /// The [`Factory`] that links no tuned field.
    pub fn any_field(parameters: &Parameters) -> Self {
        let backend = Backend::fastest();
        let field = RuntimeField::with_named_kernel(&parameters.polynomial, backend);
        Build { parameters, backend }.with(field)
    }

    /// The [`Factory`] that links the kernels of DSTU 4145 alone.
    #[cfg(feature = "dstu4145")]
    pub fn dstu4145(parameters: &Parameters) -> Self {
        let backend = Backend::fastest();
        let field = RuntimeField::with_dstu_kernel(&parameters.polynomial, backend);
        Build { parameters, backend }.with(field)
    }

    /// k·P. Until the point has its table, it is multiplied like any other.
    pub fn multiply_fixed(&self, k: &Integer, p: &FixedPoint) -> Projective<Coordinate> {
        match self.multiples_once_repeated(p) {
            Some(multiples) => multiples.multiply(k),
            None => self.strategy.multiply_public_point(k, &p.affine),
        }
    }

    /// k·G.
    pub fn multiply_generator(&self, k: &Integer) -> Projective<Coordinate> {
        self.multiply_fixed(k, &self.generator)
    }

    /// u·G + v·P, for public scalars.
    pub fn double_multiply_vartime(
        &self,
        u: &Integer,
        v: &Integer,
        p: &FixedPoint,
    ) -> Projective<Coordinate> {
        let product = |k, p: &FixedPoint, multiples: Option<&dyn Multiples>| match multiples {
            Some(multiples) => multiples.multiply(k),
            None => self.strategy.multiply_vartime(k, &p.affine),
        };
        let build = || self.strategy.tabulate(Secrecy::Public, &self.generator.affine);
        let of_generator = self.generator_vartime.once_repeated(build).and_then(Option::as_deref);
        self.points.add(
            &product(u, &self.generator, of_generator),
            &product(v, p, self.multiples_once_repeated(p)),
        )
    }

    /// Gives the point its table now.
    pub fn tabulate(&self, p: &FixedPoint) {
        p.multiples.force(|| self.strategy.tabulate(Secrecy::Secret, &p.affine));
    }

    fn multiples_once_repeated<'p>(&self, p: &'p FixedPoint) -> Option<&'p dyn Multiples> {
        p.multiples.once_repeated(|| self.strategy.tabulate(Secrecy::Secret, &p.affine))?.as_deref()
    }
}

struct Build<'a> {
    parameters: &'a Parameters,
    backend: Backend,
}

impl Build<'_> {
    /// Here the strategy is chosen: τ-adic if the curve has that recoding, and the ladder if not.
    fn assemble<F: Field, W: Field>(
        self,
        (field, widest): (F, W),
        (order, recoding): (Order, Option<TauRecoding>),
    ) -> Engine {
        let Self { parameters, backend } = self;
        let group = Arc::new(Group::new(field, parameters, order.clone()));
        let strategy: Box<dyn Strategy> = match recoding {
            Some(recoding) => Box::new(ByTau::new(group.clone(), widest, recoding)),
            None => Box::new(ByLadder::new(group.clone(), widest)),
        };
        let generator = FixedPoint::new(Affine { x: parameters.gx, y: parameters.gy });
        Engine {
            backend,
            order,
            points: group,
            strategy,
            generator,
            generator_vartime: Lazy::new(),
        }
    }

    fn scalars<const LIMBS: usize>(&self) -> (Order, Option<TauRecoding>) {
        (Order::new::<LIMBS>(self.parameters), TauRecoding::new::<LIMBS>(self.parameters))
    }
}

impl FieldUser for Build<'_> {
    type Output = Engine;

    fn with<F: Field>(self, field: F) -> Engine {
        let scalars = self.scalars::<{ crypto_bigint::U576::LIMBS }>();
        self.assemble((field.clone(), field), scalars)
    }

    #[inline(always)]
    fn with_tuned<P: Tuned, const LIMBS: usize>(
        self,
        field: impl Field,
        widest: impl Field,
    ) -> Engine {
        let scalars = self.scalars::<LIMBS>();
        self.assemble((field, widest), scalars)
    }
}
