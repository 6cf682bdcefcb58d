use crate::low::{Coordinate, Element, Field, Mask};
use crate::measured::has_six_bit_windows;
use alloc::vec::Vec;

/// A map that is linear over GF(2), as the images of all values of each window of its input.
/// The input picks the addresses, so it must be public.
pub enum LinearMap<E> {
    FourBits(Windows<E, 16>),
    SixBits(Windows<E, 64>),
}

/// Four to a turn of the loop: with one, WebAssembly takes half as long again.
pub struct Windows<E, const VALUES: usize>(Vec<[Row<E, VALUES>; 4]>);

/// Aligned, so that an entry touches no more cache lines than it must.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<E, const VALUES: usize>([E; VALUES]);

impl<E: Element> LinearMap<E> {
    const HAS_SIX_BITS: bool = has_six_bit_windows(E::WORDS);

    /// `image` is called once for each input bit, in order.
    pub fn new(bits: usize, image: &mut dyn FnMut(usize) -> E) -> Self {
        if Self::HAS_SIX_BITS {
            Self::SixBits(Windows::new(bits, image))
        } else {
            Self::FourBits(Windows::new(bits, image))
        }
    }

    /// The multi-squaring table for a ↦ a^(2^times). It takes `field.words(a)`.
    pub fn multi_squaring<F: Field<Element = E>>(field: &F, times: usize) -> Self {
        Self::new(field.degree(), &mut multi_squaring_images(field, times))
    }

    #[inline(always)]
    pub fn apply_vartime<F: Field<Element = E>>(&self, field: &F, input: &Coordinate) -> E {
        // The guards leave the other kind's code out.
        match self {
            Self::SixBits(windows) if Self::HAS_SIX_BITS => windows.apply_vartime(field, input),
            Self::FourBits(windows) if !Self::HAS_SIX_BITS => windows.apply_vartime(field, input),
            _ => unreachable!("`new` makes one kind"),
        }
    }
}

impl<E: Element, const VALUES: usize> Windows<E, VALUES> {
    const BITS: usize = VALUES.ilog2() as usize;

    fn new(bits: usize, image: &mut dyn FnMut(usize) -> E) -> Self {
        let mut rows = Vec::new();
        rows.resize_with(bits.div_ceil(4 * Self::BITS), || [Row([E::ZERO; VALUES]); 4]);
        for bit in 0..bits {
            let Row(row) = &mut rows.as_flattened_mut()[bit / Self::BITS];
            let (weight, image) = (1 << (bit % Self::BITS), image(bit));
            for lower in 0..weight {
                row[weight + lower] = row[lower] + image;
            }
        }
        Self(rows)
    }

    #[inline(always)]
    fn apply_vartime<F: Field<Element = E>>(&self, field: &F, input: &Coordinate) -> E {
        let mut bytes = [[0; 8]; 10];
        unroll!(i < E::WORDS => bytes[i] = input.0[i].to_le_bytes());
        let mut rest = bytes.as_flattened();
        let images = self.0.iter().map(
            #[inline(always)]
            |[Row(a), Row(b), Row(c), Row(d)]| {
                let word =
                    u32::from_le_bytes(*rest.first_chunk().expect("at most 576 bits")) as usize;
                rest = &rest[Self::BITS / 2..];
                let value = |window: usize| (word >> (window * Self::BITS)) % VALUES;
                [&a[value(0)], &b[value(1)], &c[value(2)], &d[value(3)]]
            },
        );
        if F::PAIRS_ARE_FREE {
            let [a, b, c, d] = field.masked_sum(images.map(
                #[inline(always)]
                |four| (Mask::all(), four),
            ));
            return a + b + c + d;
        }
        let mut sum = E::ZERO;
        for [a, b, c, d] in images {
            sum += (*a + *b) + (*c + *d);
        }
        sum
    }
}

/// The images of x⁰, x¹, x², … under a ↦ a^(2^times), one for each call.
pub fn multi_squaring_images<F: Field>(field: &F, times: usize) -> impl FnMut(usize) -> F::Element {
    let ratio = field.square_times(&Element::from_words(&Coordinate::ZERO.with_bit(1)), times);
    let mut next = F::Element::one();
    move |_| {
        let image = next;
        next = field.mul(&image, &ratio);
        image
    }
}
