//! Inversion by Itoh and Tsujii, with its long runs of squarings done plainly or by matrices.

use super::linear_map::multi_squaring_images;
use crate::low::{Element, Field, Selector};
use crate::secret::WipedVec;
use alloc::vec::Vec;
use core::array::from_fn;

/// Inversion in any field, in constant time.
pub trait Invert: Field {
    /// a^(2^m − 2): m − 1 squarings and about 1.5·log₂ m products. Zero gives zero.
    #[inline(never)]
    fn invert(&self, a: &Self::Element) -> Self::Element {
        itoh_tsujii(self, a, |power, times| self.square_times(power, times))
    }

    /// For elements that are all non-zero.
    fn invert_all(&self, elements: &mut [Self::Element]) {
        invert_all_by(self, elements, |product| self.invert(product));
    }
}

impl<F: Field> Invert for F {}

/// Montgomery's trick: one inversion, and 3M for each element.
#[inline(always)]
pub fn invert_all_by<F: Field>(
    field: &F,
    elements: &mut [F::Element],
    invert: impl FnOnce(&F::Element) -> F::Element,
) {
    let mut running = F::Element::one();
    let mut prefixes = WipedVec::filled(F::Element::ZERO, elements.len());
    for (prefix, element) in prefixes.iter_mut().zip(&*elements) {
        *prefix = running;
        running = field.mul(&running, element);
    }
    running = invert(&running);
    for (prefix, element) in prefixes.iter().zip(elements).rev() {
        [*element, running] = field.mul_shared(&running, [prefix, element]);
    }
}

/// a^(2^m − 2). Its runs of squarings have the lengths (m − 1)/2, (m − 1)/4 and so on, rounded down.
#[inline(always)]
fn itoh_tsujii<F: Field>(
    field: &F,
    a: &F::Element,
    square_times: impl Fn(&F::Element, usize) -> F::Element,
) -> F::Element {
    let target = field.degree() - 1;
    let (mut power, mut ones) = (*a, 1); // power = a^(2^ones − 1)
    for bit in (0..target.ilog2()).rev() {
        power = field.mul(&square_times(&power, ones), &power);
        ones *= 2;
        if target >> bit & 1 == 1 {
            power = field.mul(&field.square(&power), a);
            ones += 1;
        }
    }
    field.square(&power)
}

/// Matrices for the three longest runs, which hold 7/8 of the squarings. For a field of one lane.
pub struct Inverter<E>([MultiSquarer<E>; 3]);

impl<E: Element> Inverter<E> {
    pub fn new<F: Field<Element = E>>(field: &F) -> Self {
        Self(from_fn(|i| MultiSquarer::new(field, (field.degree() - 1) >> (i + 1))))
    }

    /// The same as [`Invert::invert`], and also in constant time.
    pub fn invert<F: Field<Element = E>>(&self, field: &F, a: &E) -> E {
        itoh_tsujii(field, a, |power, times| {
            match self.0.iter().find(|matrix| matrix.times == times) {
                Some(matrix) => matrix.apply(field, power),
                None => field.square_times(power, times),
            }
        })
    }
}

/// The matrix of a ↦ a^(2^times). Every column is read, so the input may be secret.
struct MultiSquarer<E> {
    times: usize,
    columns: Vec<Columns<E>>,
}

/// The images of 32 bits. Aligned, so that no load spans two cache lines.
#[repr(align(64))]
struct Columns<E>([E; 32]);

impl<E: Element> MultiSquarer<E> {
    fn new<F: Field<Element = E>>(field: &F, times: usize) -> Self {
        let mut image = multi_squaring_images(field, times);
        let columns = (0..field.degree().div_ceil(32)).map(|_| Columns(from_fn(&mut image)));
        Self { times, columns: columns.collect() }
    }

    #[inline(never)]
    fn apply<F: Field<Element = E>>(&self, field: &F, a: &E) -> E {
        field.fused(
            #[inline(always)]
            || {
                let (words, mut sum) = (field.words(a), E::ZERO);
                for (i, Columns(columns)) in self.columns.iter().enumerate() {
                    let chunk = Selector::new(|_| (words.0[i / 2] >> (i % 2 * 32)) as u32);
                    sum += field.masked_sum(chunk.bits().zip(columns.iter().map(|it| [it])))[0];
                }
                sum
            },
        )
    }
}
