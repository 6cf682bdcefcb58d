//! A field that counts its operations, on any of the multipliers.

use super::word_field::{Effort, WordField};
use crate::{Multiplier, Reduction};
use alloc::sync::Arc;
use binary_curves::internals::backend::{Backend, RuntimeField};
use binary_curves::internals::low::{Element, Field, Poly, Polynomial, Tuning};
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The operations that are built from products and squares, but counted as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Composite {
    Sqrt,
    HalfTrace,
    Invert,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub mul: usize,
    pub square: usize,
    pub sqrt: usize,
    pub half_trace: usize,
    pub invert: usize,
    /// MULGF2 operations of a modelled multiplier, those inside inversions too.
    pub word_products: usize,
    /// The steps that they took, or the table look-ups of the comb.
    pub steps: usize,
}

#[derive(Default)]
struct Tally {
    mul: AtomicUsize,
    square: AtomicUsize,
    sqrt: AtomicUsize,
    half_trace: AtomicUsize,
    invert: AtomicUsize,
    word_products: AtomicUsize,
    steps: AtomicUsize,
    /// Off outside [`CountingField::count`], and inside a composite operation.
    is_counting: AtomicBool,
    /// Off while constants and tables are computed, which the modelled processor would have in store.
    is_modelling: AtomicBool,
}

/// Its clones share one tally.
#[derive(Clone)]
pub struct CountingField {
    plain: RuntimeField,
    model: Option<WordField>,
    tally: Arc<Tally>,
}

impl CountingField {
    pub fn new(polynomial: &Polynomial, multiplier: Multiplier, reduction: Reduction) -> Self {
        let plain = RuntimeField::new(polynomial, Backend::fastest());
        Self {
            plain,
            model: WordField::new(polynomial, multiplier, reduction),
            tally: Arc::default(),
        }
    }

    /// What `work` does with this field and its clones.
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> (T, Counts) {
        let tally = &*self.tally;
        let result = with(&tally.is_counting, true, || with(&tally.is_modelling, true, work));
        let take = |counter: &AtomicUsize| counter.swap(0, Relaxed);
        let counts = Counts {
            mul: take(&tally.mul),
            square: take(&tally.square),
            sqrt: take(&tally.sqrt),
            half_trace: take(&tally.half_trace),
            invert: take(&tally.invert),
            word_products: take(&tally.word_products),
            steps: take(&tally.steps),
        };
        (result, counts)
    }

    /// Counts `steps` as one operation.
    #[inline(never)]
    pub fn as_one<T>(&self, kind: Composite, steps: &dyn Fn() -> T) -> T {
        let tally = &*self.tally;
        let counter = match kind {
            Composite::Sqrt => &tally.sqrt,
            Composite::HalfTrace => &tally.half_trace,
            Composite::Invert => &tally.invert,
        };
        self.record(counter, 1);
        // Square roots and half-traces multiply only to build their tables.
        let is_modelling = kind == Composite::Invert && tally.is_modelling.load(Relaxed);
        with(&tally.is_counting, false, || with(&tally.is_modelling, is_modelling, steps))
    }

    fn record(&self, counter: &AtomicUsize, operations: usize) {
        if self.tally.is_counting.load(Relaxed) {
            counter.fetch_add(operations, Relaxed);
        }
    }

    /// `None` if the plain field is to do it.
    fn modelled(
        &self,
        operation: impl FnOnce(&WordField, &mut Effort) -> Poly<5>,
    ) -> Option<Poly<5>> {
        let model = self.model.as_ref().filter(|_| self.tally.is_modelling.load(Relaxed))?;
        let mut effort = Effort::default();
        let result = operation(model, &mut effort);
        self.tally.word_products.fetch_add(effort.word_products, Relaxed);
        self.tally.steps.fetch_add(effort.steps, Relaxed);
        Some(result)
    }
}

fn with<T>(flag: &AtomicBool, value: bool, work: impl FnOnce() -> T) -> T {
    let before = flag.swap(value, Relaxed);
    let result = work();
    flag.store(before, Relaxed);
    result
}

impl Tuning<Poly<5>> for CountingField {}

impl Field for CountingField {
    type Element = Poly<5>;

    fn polynomial(&self) -> &Polynomial {
        self.plain.polynomial()
    }

    #[inline(never)]
    fn mul(&self, a: &Poly<5>, b: &Poly<5>) -> Poly<5> {
        self.record(&self.tally.mul, 1);
        self.modelled(|model, effort| Poly::from_words(&model.mul(&a.lane(0), &b.lane(0), effort)))
            .unwrap_or_else(|| self.plain.mul(a, b))
    }

    #[inline(never)]
    fn square_times(&self, a: &Poly<5>, times: usize) -> Poly<5> {
        self.record(&self.tally.square, times);
        self.modelled(|model, effort| {
            Poly::from_words(&(0..times).fold(a.lane(0), |a, _| model.square(&a, effort)))
        })
        .unwrap_or_else(|| self.plain.square_times(a, times))
    }
}
