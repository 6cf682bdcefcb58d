//! The ways to build an engine. They differ in the code that they link.

use super::by_ladder::ByLadder;
use super::by_tau::ByTau;
use super::{Engine, FixedPoint, Linked, Strategy, Teamwork};
#[cfg(imported_kernel)]
use crate::backend::with_width;
use crate::backend::{Backend, FieldUser, Tuned, with_field};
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
        with_field(&parameters.polynomial, backend, Build::<false> { parameters })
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
        use crate::backend::RuntimeField;
        let backend = Backend::fastest();
        #[cfg(imported_kernel)]
        let field = RuntimeField::new(&parameters.polynomial, backend);
        #[cfg(not(imported_kernel))]
        let field = RuntimeField::with_named_kernel(&parameters.polynomial, backend);
        Build::<false> { parameters }.with(field)
    }
}

/// These are compiled in the crate that calls them, so this one instantiates no width.
#[cfg(imported_kernel)]
impl Engine {
    /// An engine on the imported kernel, if that is the curve's and has elements of `LEAST` to `MOST` blocks.
    pub fn of_widths<const LEAST: usize, const MOST: usize>(
        parameters: &Parameters,
    ) -> Option<Self> {
        let build = Build::<false> { parameters };
        with_width::<LEAST, MOST, _>(&parameters.polynomial, build).ok()
    }

    /// The [`Factory`] that links every field's [`Teamwork`], and no [`Strategy`].
    #[inline]
    pub fn for_workers(parameters: &Parameters) -> Self {
        let backend = Backend::fastest();
        with_field(&parameters.polynomial, backend, Build::<true> { parameters })
    }
}

struct Build<'a, const FOR_WORKERS: bool> {
    parameters: &'a Parameters,
}

impl<const FOR_WORKERS: bool> Build<'_, FOR_WORKERS> {
    /// Here the strategy is chosen: τ-adic if the curve has that recoding, and the ladder if not.
    fn assemble<const LIMBS: usize>(self, field: impl Field, widest: impl Field) -> Engine {
        let Self { parameters } = self;
        let order = Order::new::<LIMBS>(parameters);
        let group = Arc::new(Group::new(field, parameters, order.clone()));
        let (strategy, teamwork) = match TauRecoding::new::<LIMBS>(parameters) {
            Some(recoding) => Self::link(ByTau::new(group.clone(), widest, recoding)),
            None => Self::link(ByLadder::new(group.clone(), widest)),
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
        if const { FOR_WORKERS } {
            (Linked(None), Linked(Some(both)))
        } else if cfg!(imported_kernel) {
            (Linked(Some(both)), Linked(None))
        } else {
            (Linked(Some(both.clone())), Linked(Some(both)))
        }
    }
}

impl<const FOR_WORKERS: bool> FieldUser for Build<'_, FOR_WORKERS> {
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
