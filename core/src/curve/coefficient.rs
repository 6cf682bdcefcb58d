use crate::low::{Coordinate, Element, Field};

/// A public constant of the curve, marked when a product by it is free.
#[derive(Clone, Copy)]
pub enum Coefficient<E> {
    Zero,
    One,
    General(E),
}

impl<E: Element> Coefficient<E> {
    #[inline(always)]
    pub fn new(value: &Coordinate) -> Self {
        match *value {
            Coordinate::ZERO => Self::Zero,
            Coordinate::ONE => Self::One,
            _ => Self::General(E::from_words(value)),
        }
    }

    #[inline(always)]
    pub fn value(&self) -> E {
        match self {
            Self::Zero => E::ZERO,
            Self::One => E::one(),
            Self::General(value) => *value,
        }
    }

    #[inline(always)]
    pub fn times<F: Field<Element = E>>(&self, field: &F, factor: &E) -> E {
        match self {
            Self::Zero => E::ZERO,
            Self::One => *factor,
            Self::General(value) => field.mul(value, factor),
        }
    }

    /// The constant times each of two factors.
    #[inline(always)]
    pub fn times_both<F: Field<Element = E>>(&self, field: &F, first: E, second: E) -> [E; 2] {
        match self {
            Self::Zero => [E::ZERO; 2],
            Self::One => [first, second],
            Self::General(value) => field.mul_shared(value, [&first, &second]),
        }
    }

    /// The constant times a product, which is not computed if the constant is 0.
    #[inline(always)]
    pub fn times_product<F: Field<Element = E>>(&self, field: &F, a: &E, b: &E) -> E {
        if let Self::Zero = self { E::ZERO } else { self.times(field, &field.mul(a, b)) }
    }

    /// The constant, unless it is 0 or 1.
    #[inline(always)]
    pub fn general(&self) -> Option<&E> {
        if let Self::General(value) = self { Some(value) } else { None }
    }

    #[inline(always)]
    pub fn plus_one(&self) -> Self {
        match self {
            Self::Zero => Self::One,
            Self::One => Self::Zero,
            Self::General(value) => Self::General(*value + E::one()),
        }
    }

    /// The image under a map that fixes 0 and 1.
    #[inline(always)]
    pub fn map(&self, image: impl FnOnce(&E) -> E) -> Self {
        if let Self::General(value) = self { Self::General(image(value)) } else { *self }
    }
}
