//! Multi-squaring tables, after section 2.2 of Taverne et al.

use alloc::sync::Arc;
use binary_curves::internals::field::LinearMap;
use binary_curves::internals::low::{Field, Lazy, Polynomial, Tuning};

/// A field that does long runs of squarings by table, and so inverts several times faster.
/// Each length of run gets a table of its own on first use, so the lengths must be few.
#[derive(Clone)]
pub struct MultiSquaring<F: Field> {
    field: F,
    /// By the length of the run.
    tables: Arc<[Lazy<LinearMap<F::Element>>]>,
}

impl<F: Field> MultiSquaring<F> {
    pub fn new(field: F) -> Self {
        let tables = (0..=field.degree()).map(|_| Lazy::new()).collect();
        Self { field, tables }
    }
}

impl<F: Field> Tuning<F::Element> for MultiSquaring<F> {}

impl<F: Field> Field for MultiSquaring<F> {
    type Element = F::Element;

    fn polynomial(&self) -> &Polynomial {
        self.field.polynomial()
    }

    #[inline(never)]
    fn mul(&self, a: &F::Element, b: &F::Element) -> F::Element {
        self.field.mul(a, b)
    }

    /// For at most m squarings.
    #[inline(never)]
    fn square_times(&self, a: &F::Element, times: usize) -> F::Element {
        // The longest run that beats a pass over a table, by the benchmark's `--section field`.
        if times <= self.degree() / 12 + 1 {
            return self.field.square_times(a, times);
        }
        let table = self.tables[times].force(|| LinearMap::multi_squaring(&self.field, times));
        let words = self.field.words(a);
        self.field.fused(
            #[inline(always)]
            || table.apply_vartime(&self.field, &words),
        )
    }

    fn canonical(&self, a: &F::Element) -> F::Element {
        self.field.canonical(a)
    }
}
