//! Multiples of a public point from a table: one addition for each window of the scalar, and no doubling.

use crate::curve::{Affine, Law, Normal, Projective};
use crate::field::Invert;
use crate::low::{Field, Integer, Mask, Selector};
use crate::measured::fixed_base_window;
use crate::scalar::Digits;
use alloc::vec::Vec;

pub struct FixedBase<F: Field> {
    /// Row i holds u·2^(window·i)·P, for u from 1 to 2^(window − 1).
    entries: Vec<Normal<F::Element>>,
}

impl<F: Field> FixedBase<F> {
    const WINDOW: usize = fixed_base_window(F::PRODUCTS_IN_HARDWARE);
    const ROW: usize = 1 << (Self::WINDOW - 1);

    /// For scalars of so many bits. `None` if n is so small that an entry could be the neutral.
    pub fn new(law: &Law<F>, bits: usize, p: &Affine<F::Element>) -> Option<Self> {
        if bits <= Self::WINDOW {
            return None;
        }
        let rows = bits / Self::WINDOW + 1;
        let mut entries = Vec::with_capacity(rows * Self::ROW);
        let mut base = law.lift(p);
        // Rows share an inversion a few at a time, which bounds the memory that building takes.
        let (mut points, mut inverses) = (Vec::new(), Vec::new());
        for row in 1..=rows {
            let mut multiple = base;
            points.push(multiple);
            for _ in 1..Self::ROW {
                multiple = law.add(&multiple, &base);
                points.push(multiple);
            }
            base = law.add(&multiple, &multiple);
            if row % 8 == 0 || row == rows {
                inverses.extend(points.iter().map(|point| point.x));
                law.field.invert_all(&mut inverses);
                entries.extend(
                    points
                        .drain(..)
                        .zip(inverses.drain(..))
                        .map(|(point, inverse)| law.scale(&point, &inverse)),
                );
            }
        }
        Some(Self { entries })
    }

    fn digits(&self, k: &Integer) -> Digits {
        Digits::signed_windows(k, Self::WINDOW, self.entries.len() / Self::ROW).0
    }

    /// Reads every entry. A zero digit adds a blank, and drops the sum by a mask.
    pub fn multiply(&self, law: &Law<F>, k: &Integer) -> Projective<F::Element> {
        let digits = self.digits(k);
        law.field.fused(
            #[inline(always)]
            || {
                let mut sum = law.neutral();
                for (i, row) in self.entries.chunks_exact(Self::ROW).enumerate() {
                    let magnitude = Selector::new(|_| digits.magnitude(i));
                    let terms = row
                        .iter()
                        .zip(1..)
                        .map(|(entry, u)| (magnitude.equals(u), [&entry.s, &entry.z]));
                    let [s, z] = law.field.masked_sum(terms);
                    let found = Normal { s, z }.negate_if(Mask::from_bits(|_| digits.sign(i)));
                    sum = law.add_normal(&sum, &found).or_if(magnitude.equals(0), &sum);
                }
                sum
            },
        )
    }

    /// start + k·P, for a public k.
    pub fn add_multiple_vartime(
        &self,
        law: &Law<F>,
        start: &Projective<F::Element>,
        k: &Integer,
    ) -> Projective<F::Element> {
        let digits = self.digits(k);
        let rows = self.entries.chunks_exact(Self::ROW).zip(digits.as_slice());
        rows.filter(|(_, digit)| **digit != 0).fold(*start, |sum, (row, &digit)| {
            let entry = &row[usize::from(digit.unsigned_abs()) - 1];
            law.add_normal(&sum, &entry.negate_if(Mask::from_bits(|_| u32::from(digit < 0))))
        })
    }
}
