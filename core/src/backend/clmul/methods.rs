//! The ways to multiply, square and reduce that the papers compare, and which of them are in use.

use super::Instructions;
use crate::backend::Tuned;
use crate::low::Vector;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    /// `karatsuba.rs`.
    TwoLevels,
    /// `karat_rec.rs`, for up to eight words.
    KaratRec,
}

/// Where AB + CD is added up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sum {
    /// Before Karatsuba's recombination, in one lane.
    Early,
    /// With AB and CD in a lane each, before the reduction.
    LanesFused,
    /// The same, after it.
    LanesApart,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Squaring {
    /// Each word times itself.
    Products,
    /// [`Instructions::square_by_table`].
    Table,
}

/// How to multiply by the polynomial's tail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    ShiftAndAdd,
    MultiplyAndAdd,
    /// By shifts, one factor at a time, for a tail (x^j + 1)(x^k + 1).
    Factored,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Methods {
    pub product: Product,
    pub sum: Sum,
    pub squaring: Squaring,
    pub reduction: Reduction,
}

/// Replaces some of the methods in use, for the benchmark and the tests.
pub trait Choice: Copy + Send + Sync + 'static {
    const PRODUCT: Option<Product> = None;
    const SUM: Option<Sum> = None;
    const SQUARING: Option<Squaring> = None;
    const REDUCTION: Option<Reduction> = None;
}

#[derive(Clone, Copy)]
pub struct Fastest;

impl Choice for Fastest {}

/// One [`Choice`] for each method, which replaces nothing else.
pub mod choose {
    use super::*;

    macro_rules! choices {
        ($($constant:ident: $kind:ident::{$($method:ident),*};)*) => {$($(
            #[derive(Clone, Copy)]
            pub struct $method;

            impl Choice for $method {
                const $constant: Option<$kind> = Some($kind::$method);
            }
        )*)*};
    }

    choices! {
        PRODUCT: Product::{TwoLevels, KaratRec};
        SUM: Sum::{Early, LanesFused, LanesApart};
        SQUARING: Squaring::{Products, Table};
        REDUCTION: Reduction::{ShiftAndAdd, MultiplyAndAdd, Factored};
    }
}

impl Methods {
    /// No other method beats the defaults on every processor, in the benchmark's sections `methods` and
    /// `reductions`. Squaring by table on 256 bits wins on Intel's Ice Lake, and loses on Emerald Rapids.
    pub const fn of<I: Instructions, P: Tuned, C: Choice>() -> Self {
        let has_pairs = <I::Pair as Instructions>::Vector::LANES > I::Vector::LANES;
        let is_trinomial = P::EXPONENTS.len() == 3;
        let has_factors = matches!(*P::EXPONENTS, [_, both @ ..64, j, k, 0] if both == j + k);
        assert!(has_factors || !matches!(C::REDUCTION, Some(Reduction::Factored)));
        assert!(P::WORDS <= 8 || !matches!(C::PRODUCT, Some(Product::KaratRec)));
        Self {
            product: or(C::PRODUCT, Product::TwoLevels),
            sum: if has_pairs { or(C::SUM, Sum::LanesApart) } else { Sum::Early },
            squaring: or(C::SQUARING, Squaring::Products),
            reduction: or(
                C::REDUCTION,
                if is_trinomial { Reduction::ShiftAndAdd } else { Reduction::MultiplyAndAdd },
            ),
        }
    }
}

const fn or<T: Copy>(choice: Option<T>, default: T) -> T {
    if let Some(choice) = choice { choice } else { default }
}
