//! The ways to build an engine. They differ in the code that they link.

use super::by_ladder::ByLadder;
use super::by_tau::ByTau;
use super::{Engine, FixedPoint, Linked, Strategy, Teamwork};
use crate::backend::{Backend, FieldUser, Tuned, with_field};
#[cfg(imported_kernel)]
use crate::backend::{RuntimeField, with_width};
use crate::curve::Affine;
use crate::group::Group;
use crate::low::{Field, Lazy};
use crate::params::Parameters;
use crate::scalar::{Order, TauRecoding};
use alloc::sync::Arc;

/// Builds a curve's engine. The parameters must be those of a named curve, or have passed `check_parameters`.
pub type Factory = fn(&Parameters) -> Engine;

impl Engine {
    /// The best engine that `backend` has for the curve.
    #[cfg(not(imported_kernel))]
    pub fn on(parameters: &Parameters, backend: Backend) -> Self {
        with_field(&parameters.polynomial, backend, Build::<WHOLE> { parameters })
    }

    /// The [`Factory`] of the crate's own curves, which links every field. The npm package's modules bring other
    /// factories, so there this one is kept quick to compile.
    pub fn fastest(parameters: &Parameters) -> Self {
        #[cfg(imported_kernel)]
        return Self::any_field(parameters);
        #[cfg(not(imported_kernel))]
        Self::on(parameters, Backend::fastest())
    }

    /// The [`Factory`] that links no tuned field.
    #[cfg(feature = "internals")]
    pub fn any_field(parameters: &Parameters) -> Self {
        let backend = Backend::fastest();
        #[cfg(imported_kernel)]
        let field = RuntimeField::new(&parameters.polynomial, backend);
        #[cfg(not(imported_kernel))]
        let field =
            crate::backend::RuntimeField::with_named_kernel(&parameters.polynomial, backend);
        Build::<WHOLE> { parameters }.with(field)
    }
}

/// These are compiled in the crate that calls them, so this one instantiates no width.
#[cfg(imported_kernel)]
impl Engine {
    /// The [`Factory`] that links elements of so many blocks alone. The imported kernel must be the curve's.
    pub fn of_width<const BLOCKS: usize>(parameters: &Parameters) -> Self {
        let build = Build::<WHOLE> { parameters };
        let engine = with_width::<BLOCKS, BLOCKS, _>(&parameters.polynomial, build);
        engine.ok().expect("the curve's kernel is imported")
    }

    /// The [`Factory`] of DSTU 4145, whose named curves have elements of two to four blocks, and take the ladder.
    #[inline]
    pub fn for_dstu4145(parameters: &Parameters) -> Self {
        let build = Build::<LADDER_ALONE> { parameters };
        with_width::<2, 4, _>(&parameters.polynomial, build).unwrap_or_else(|build| {
            build.with(RuntimeField::new(&parameters.polynomial, Backend::fastest()))
        })
    }

    /// The [`Factory`] that links every field's [`Teamwork`], and no [`Strategy`].
    #[inline]
    pub fn for_workers(parameters: &Parameters) -> Self {
        let backend = Backend::fastest();
        with_field(&parameters.polynomial, backend, Build::<FOR_WORKERS> { parameters })
    }
}

// What a `Build` links.
const WHOLE: u8 = 0;
const FOR_WORKERS: u8 = 1;
const LADDER_ALONE: u8 = 2;

struct Build<'a, const LINKS: u8> {
    parameters: &'a Parameters,
}

impl<const LINKS: u8> Build<'_, LINKS> {
    /// Here the strategy is chosen: τ-adic if the curve has that recoding, and the ladder if not.
    fn assemble<const LIMBS: usize>(self, field: impl Field, widest: impl Field) -> Engine {
        let Self { parameters } = self;
        let order = Order::new::<LIMBS>(parameters);
        let group = Arc::new(Group::new(field, parameters, order.clone()));
        let (strategy, teamwork) = if const { LINKS != LADDER_ALONE }
            && let Some(recoding) = TauRecoding::new::<LIMBS>(parameters)
        {
            Self::link(ByTau::new(group.clone(), widest, recoding))
        } else {
            Self::link(ByLadder::new(group.clone(), widest))
        };
        Engine {
            order,
            points: group,
            strategy,
            teamwork,
            generator: FixedPoint::new(Affine { x: parameters.gx, y: parameters.gy }),
            generator_vartime: Lazy::new(),
        }
    }

    /// The methods of a trait are linked if a value is ever turned into its `dyn`.
    #[inline(always)]
    fn link(
        both: impl Strategy + Teamwork + 'static,
    ) -> (Linked<dyn Strategy>, Linked<dyn Teamwork>) {
        let both = Arc::new(both);
        if const { LINKS == FOR_WORKERS } {
            (Linked(None), Linked(Some(both)))
        } else if cfg!(imported_kernel) {
            (Linked(Some(both)), Linked(None))
        } else {
            (Linked(Some(both.clone())), Linked(Some(both)))
        }
    }
}

impl<const LINKS: u8> FieldUser for Build<'_, LINKS> {
    type Output = Engine;

    fn with<F: Field>(self, field: F) -> Engine {
        self.assemble::<{ crypto_bigint::U576::LIMBS }>(field.clone(), field)
    }

    #[inline(always)]
    fn with_tuned<P: Tuned, const LIMBS: usize>(
        self,
        field: impl Field,
        widest: impl Field,
    ) -> Engine {
        self.assemble::<LIMBS>(field, widest)
    }

    #[cfg(imported_kernel)]
    #[inline(always)]
    fn with_limbs<const LIMBS: usize>(self, field: impl Field) -> Engine {
        self.assemble::<LIMBS>(field.clone(), field)
    }
}
