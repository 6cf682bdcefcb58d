use crate::low::{Coordinate, Element, Field, Mask};
use alloc::vec::Vec;

/// A map that is linear over GF(2), as 16 images for each four bits of its input.
/// The input picks the addresses, so it must be public.
pub struct LinearMap<E> {
    /// Two for each byte.
    rows: Vec<Row<E>>,
}

/// Aligned, so that an entry touches no more cache lines than it must.
#[derive(Clone)]
#[repr(align(64))]
struct Row<E>([E; 16]);

impl<E: Element> LinearMap<E> {
    /// `image` is called once for each input bit, in order.
    pub fn new(bits: usize, mut image: impl FnMut(usize) -> E) -> Self {
        let mut rows = alloc::vec![Row([E::ZERO; 16]); 2 * bits.div_ceil(8)];
        for bit in 0..bits {
            let (row, weight, image) = (&mut rows[bit / 4].0, 1 << (bit % 4), image(bit));
            for lower in 0..weight {
                row[weight + lower] = row[lower] + image;
            }
        }
        Self { rows }
    }

    /// The map that takes bit i to first·ratio^i.
    pub fn geometric<F: Field<Element = E>>(field: &F, bits: usize, first: E, ratio: &E) -> Self {
        Self::new(bits, progression(field, first, *ratio))
    }

    /// The multi-squaring table for a ↦ a^(2^times). It takes `field.words(a)`.
    pub fn multi_squaring<F: Field<Element = E>>(field: &F, times: usize) -> Self {
        Self::new(field.degree(), multi_squaring_images(field, times))
    }

    #[inline(always)]
    pub fn apply_vartime<F: Field<Element = E>>(&self, field: &F, input: &Coordinate) -> E {
        let images = self.rows.as_chunks().0.iter().enumerate().map(
            #[inline(always)]
            |(i, [Row(low), Row(high)])| {
                let byte = (input.0[i / 8] >> (i % 8 * 8)) as usize;
                (Mask::all(), [&low[byte % 16], &high[byte / 16 % 16]])
            },
        );
        let [low, high] = field.masked_sum(images);
        low + high
    }
}

/// The images of x⁰, x¹, x², … under a ↦ a^(2^times), one for each call.
pub fn multi_squaring_images<F: Field>(field: &F, times: usize) -> impl FnMut(usize) -> F::Element {
    let ratio = field.square_times(&Element::from_words(&Coordinate::ZERO.with_bit(1)), times);
    progression(field, Element::one(), ratio)
}

fn progression<F: Field>(
    field: &F,
    mut next: F::Element,
    ratio: F::Element,
) -> impl FnMut(usize) -> F::Element {
    move |_| {
        let image = next;
        next = field.mul(&image, &ratio);
        image
    }
}
