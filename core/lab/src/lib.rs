//! The papers' algorithms as published, for study and measurement.
//!
//! **Everything here leaks the scalar through timing.** The library never calls into this crate.
//!
//! A [`Choice`] is checked into a [`Plan`]. A recoding turns the scalar into [`Term`]s, which the loops of
//! `algorithms.rs` add up through the [`Operations`] of a curve. Only [`Arithmetic`] knows the field.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;
#[macro_use(unroll)]
extern crate binary_curves;

mod algorithms;
mod arithmetic;
mod choice;
mod formulas;
mod halving;
pub mod hardware;
mod hessian;
pub mod methods;
mod multi_squaring;
mod point;
mod recoding;
mod short_ladder;
pub mod split;
mod square_roots;
mod tau_digits;
mod tau_naf;
#[cfg(feature = "std")]
pub mod threads;

pub use algorithms::{Method, Sum, Table};
pub use arithmetic::Arithmetic;
pub use choice::{Algorithm, Choice, Coordinates, Multiplier, Plan, Reduction, Refusal, WINDOWS};
pub use multi_squaring::MultiSquaring;
pub use point::{Lambda, Operations, Point};
pub use recoding::{Link, Term, digits_of};
pub use short_ladder::ladder_by_b_vartime;
pub use square_roots::SquareRoots;

use alloc::sync::Arc;
use alloc::vec::Vec;
use arithmetic::Evaluator;
use binary_curves::Error;
use binary_curves::internals::curve::{Affine, parse_point};
use binary_curves::internals::engine::Half;
use binary_curves::internals::low::{Coordinate, Field, Integer};
use binary_curves::internals::params::Parameters;
use binary_curves::internals::scalar::Order;
use crypto_bigint::{U256, U448, U576};
use tau_naf::TauNaf;

/// k·P, or `None` for the neutral.
pub type Product = Option<Affine<Coordinate>>;

/// One curve, ready for every algorithm. Scalars are below n, and points are in the subgroup.
pub struct Lab {
    parameters: Parameters,
    order: Order,
    tau_naf: Option<TauNaf>,
    /// For each of [`WINDOWS`], how to reach the odd multiples.
    odd_multiples: Vec<Vec<Link>>,
    has_hardware_products: bool,
    evaluator: Arc<dyn Evaluator>,
}

impl Lab {
    /// The parameters must be those of a named curve, or have passed `check_parameters`.
    pub fn over<F: Field>(field: F, parameters: &Parameters) -> Self {
        Self::new(parameters, Arc::new(Arithmetic::new(field, parameters)), F::PRODUCTS_IN_HARDWARE)
    }

    fn new(
        parameters: &Parameters,
        evaluator: Arc<dyn Evaluator>,
        has_hardware_products: bool,
    ) -> Self {
        Self {
            parameters: *parameters,
            order: evaluator.order().clone(),
            tau_naf: TauNaf::new(parameters),
            odd_multiples: WINDOWS.map(recoding::odd_multiples).collect(),
            has_hardware_products,
            evaluator,
        }
    }

    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    pub fn order(&self) -> &Order {
        &self.order
    }

    /// Validates an encoded point in full.
    pub fn decode_point(&self, bytes: &[u8]) -> Result<Affine<Coordinate>, Error> {
        let (x, y) = parse_point(&self.parameters, bytes)?;
        self.evaluator.validate(&x, &y)
    }

    /// An algorithm with two halves runs them one after the other.
    pub fn multiply_vartime(&self, plan: &Plan, k: &Integer, p: &Affine<Coordinate>) -> Product {
        match plan.multiplier {
            Multiplier::Default => self.evaluate_vartime(plan, k, p),
            _ => hardware::count_vartime(self, plan, k, p).0,
        }
    }

    /// The non-zero digits that the algorithm works from, lowest first. Those of halving belong to 2^t·k mod n,
    /// where t is the split point or else the bits in n. A τ-adic digit u stands for α(u).
    pub fn recode_vartime(&self, plan: &Plan, k: &Integer) -> Vec<Term> {
        self.recode_below_vartime(plan, k, usize::MAX)
    }

    /// β and γ of α(u) = β + γ·τ, for u = 1, 3, 5, … On a Koblitz curve only.
    pub fn tau_digit_values(&self, window: usize) -> Option<&[[i64; 2]]> {
        Some(&self.tau_naf.as_ref()?.digit_set(window).values)
    }

    /// A τ-adic recoding may stop once it has passed `end`.
    fn recode_below_vartime(&self, plan: &Plan, k: &Integer, end: usize) -> Vec<Term> {
        let naf = |k: &Integer| recoding::naf_vartime(k, plan.window);
        let scaled = |bits: usize| self.order.mul(k, &self.order.power_of_two(bits));
        match (plan.algorithm, &self.tau_naf) {
            (Algorithm::DoubleAndAdd, _) => naf(k),
            (Algorithm::HalveAndAdd, _) => naf(&scaled(self.order.bits)),
            (Algorithm::DoubleHalve, _) => naf(&scaled(plan.split_at)),
            (algorithm, Some(tau_naf)) if algorithm.is_tau_adic() => {
                tau_naf.recode_vartime(k, plan.window, end)
            }
            _ => recoding::binary_vartime(k),
        }
    }

    /// On this lab's own field, whatever the plan's multiplier.
    fn evaluate_vartime(&self, plan: &Plan, k: &Integer, p: &Affine<Coordinate>) -> Product {
        let whole = |method: Method, origin: usize| {
            let terms = self.recode_vartime(plan, k);
            self.evaluator.finish(&[self.sum_vartime(plan, method, &terms, origin, p, None)])
        };
        match plan.algorithm {
            Algorithm::MontgomeryLadder => self.evaluator.ladder(k, p),
            Algorithm::HessianMsbFirst => self.evaluator.hessian(hessian::End::Top, k, p),
            Algorithm::HessianLsbFirst => self.evaluator.hessian(hessian::End::Bottom, k, p),
            Algorithm::DoubleAndAdd => whole(Method::Doubling, 0),
            Algorithm::HalveAndAdd => whole(Method::Halving, self.order.bits),
            Algorithm::Tnaf => whole(Method::Tau, 0),
            Algorithm::TnafRightToLeft => whole(Method::TauRightToLeft, 0),
            Algorithm::DoubleHalve | Algorithm::TauInverseTau | Algorithm::TauTau => {
                let halves =
                    [Half::Low, Half::High].map(|half| self.half_vartime(plan, half, k, p));
                self.evaluator.finish(&halves)
            }
        }
    }

    /// A half that recodes and precomputes for itself, and so waits for nothing.
    fn half_vartime(
        &self,
        plan: &Plan,
        half: Half,
        k: &Integer,
        p: &Affine<Coordinate>,
    ) -> Point<Coordinate> {
        let end = if half == Half::Low { plan.split_at } else { usize::MAX };
        self.half_of_terms_vartime(plan, half, &self.recode_below_vartime(plan, k, end), p, None)
    }

    /// One column of Algorithm 4 or 7 of Taverne et al., or of their (τ, τ).
    fn half_of_terms_vartime(
        &self,
        plan: &Plan,
        half: Half,
        terms: &[Term],
        p: &Affine<Coordinate>,
        table: Option<&Table<Coordinate>>,
    ) -> Point<Coordinate> {
        let at = plan.split_at;
        let (low, high) = terms.split_at(terms.partition_point(|term| term.position < at));
        let sum = |method, terms, origin| self.sum_vartime(plan, method, terms, origin, p, table);
        let is_usual = || at == self.default_split(plan.algorithm);
        match (plan.algorithm, half, table) {
            (Algorithm::DoubleHalve, Half::Low, _) => sum(Method::Halving, low, at),
            (Algorithm::DoubleHalve, Half::High, _) => sum(Method::Doubling, high, at),
            (Algorithm::TauInverseTau, Half::High, _) => {
                sum(Method::InverseTau, high, self.parameters.polynomial.degree())
            }
            (Algorithm::TauInverseTau, Half::Low, _) | (_, Half::Low, Some(_)) => {
                sum(Method::Tau, low, 0)
            }
            (_, Half::High, Some(_)) => sum(Method::Tau, high, at)
                .map(|coordinate| self.evaluator.far_square(coordinate, at, is_usual())),
            // From the right there is no table of multiples, and so no inversion that both halves would pay for.
            (_, Half::Low, None) => sum(Method::TauRightToLeft, low, 0),
            (_, Half::High, None) => {
                let moved =
                    p.map(|coordinate| self.evaluator.far_square(coordinate, at, is_usual()));
                self.sum_vartime(plan, Method::TauRightToLeft, high, at, &moved, None)
            }
        }
    }

    /// The multiples that a plan's loops from the left add.
    pub fn table_vartime(&self, plan: &Plan, p: &Affine<Coordinate>) -> Table<Coordinate> {
        let method = if plan.algorithm.is_tau_adic() { Method::Tau } else { Method::Doubling };
        let (chain, coordinates) = (self.chain(plan), plan.coordinates);
        self.evaluator.precompute(&Sum { method, terms: &[], origin: 0, chain, coordinates }, p)
    }

    fn sum_vartime(
        &self,
        plan: &Plan,
        method: Method,
        terms: &[Term],
        origin: usize,
        p: &Affine<Coordinate>,
        table: Option<&Table<Coordinate>>,
    ) -> Point<Coordinate> {
        let (chain, coordinates) = (self.chain(plan), plan.coordinates);
        self.evaluator.sum(&Sum { method, terms, origin, chain, coordinates }, p, table)
    }

    /// How the plan's table of multiples is built.
    pub fn chain(&self, plan: &Plan) -> &[Link] {
        match &self.tau_naf {
            Some(tau_naf) if plan.algorithm.is_tau_adic() => &tau_naf.digit_set(plan.window).chain,
            _ => &self.odd_multiples[plan.window - WINDOWS.start()],
        }
    }
}

/// Arithmetic mod n, at the narrowest of three widths.
fn order_of(parameters: &Parameters) -> Order {
    match parameters.order_bits() {
        ..=256 => Order::new::<{ U256::LIMBS }>(parameters),
        257..=448 => Order::new::<{ U448::LIMBS }>(parameters),
        _ => Order::new::<{ U576::LIMBS }>(parameters),
    }
}
