//! Field operations.

use super::{keep, published, repeated};
use crate::case::{DEFAULT, Label, Prepared, Section, Suite, checked};
use crate::inputs::{INPUTS, seeded};
use binary_curves::internals::backend::tuned::F191;
use binary_curves::internals::backend::{Backend, RuntimeField, Tuned};
use binary_curves::internals::field::{Gf, Invert, LinearMap};
use binary_curves::internals::low::{Element, Field, Polynomial};
use binary_curves::internals::{Coordinate, Words};
use binary_curves_lab::hardware::CountingField;
use binary_curves_lab::{MultiSquaring, Multiplier, Reduction, SquareRoots};
use std::array::from_fn;

static FIELD: Section = Section {
    name: "field",
    title: "Field operations",
    source: Some("Taverne et al., Table 7, Sandy Bridge with GCC"),
};

static MULTIPLY_STEPS: Section = Section {
    name: "multiply-steps",
    title: "The time to simulate a product by multiply steps (`npm run papers` counts the steps)",
    source: Some("Tillich and Großschädl, Table 1, LEON-2"),
};

/// A table takes as long for any number of squarings.
const SQUARINGS: usize = 58;

pub fn field_name(degree: usize) -> String {
    format!("GF(2^{degree})")
}

/// Four operands for each input, and the portable field that says what should come of them.
pub struct Operands<F: Field> {
    pub elements: [[F::Element; 4]; INPUTS],
    words: [[Coordinate; 4]; INPUTS],
    reference: RuntimeField,
}

impl<F: Field + 'static> Operands<F> {
    pub fn new(field: &F) -> &'static Self {
        let (words, reference) = seeded_operands(field.polynomial());
        keep(Self {
            elements: words.map(|four| four.map(|a| Element::from_words(&a))),
            words,
            reference,
        })
    }

    pub fn words(&self, input: usize) -> [Coordinate; 4] {
        self.words[input]
    }

    pub fn product(&self, a: Coordinate, b: Coordinate) -> Coordinate {
        self.reference
            .words(&self.reference.mul(&Element::from_words(&a), &Element::from_words(&b)))
    }

    pub fn square_times(&self, a: Coordinate, times: usize) -> Coordinate {
        (0..times).fold(a, |a, _| self.product(a, a))
    }
}

fn seeded_operands(polynomial: &Polynomial) -> ([[Coordinate; 4]; INPUTS], RuntimeField) {
    let element = |index: usize| {
        let bytes = [0, 1].map(|half| seeded("element", 2 * index + half)).concat();
        let bits = (0..polynomial.degree()).filter(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1);
        bits.fold(Words::ZERO, Words::with_bit)
    };
    (
        from_fn(|input| from_fn(|i| element(4 * input + i))),
        RuntimeField::new(polynomial, Backend::Portable),
    )
}

pub fn mul<F: Field>(field: F) -> Prepared {
    let data = Operands::new(&field);
    repeated(
        field.clone(),
        #[inline(always)]
        |field, i| field.mul(&data.elements[i][0], &data.elements[i][1]),
        |i, product| field.words(&product) == data.product(data.words(i)[0], data.words(i)[1]),
    )
}

pub fn square<F: Field>(field: F) -> Prepared {
    let data = Operands::new(&field);
    repeated(
        field.clone(),
        #[inline(always)]
        |field, i| field.square(&data.elements[i][0]),
        |i, square| field.words(&square) == data.square_times(data.words(i)[0], 1),
    )
}

/// The lab's comb. It models a 32-bit processor, where the papers' combs use 128-bit registers.
pub fn comb(polynomial: Polynomial) -> Prepared {
    modelled(polynomial, Multiplier::Comb, Reduction::Tailored)
}

/// FLEX1, FLEX2 and FLEX3. Only the last needs the modified adder's third input.
pub fn register_multiply_steps(suite: &mut Suite) {
    for (multiplier, cycles) in published::MULTIPLY_STEPS {
        let label = Label::ours(&field_name(191), "mul", multiplier.name());
        let prepare = move || modelled(F191::POLYNOMIAL, multiplier, Reduction::Flexible);
        suite.add(&MULTIPLY_STEPS, label, prepare).published_cycles = Some(cycles);
    }
}

fn modelled(polynomial: Polynomial, multiplier: Multiplier, reduction: Reduction) -> Prepared {
    let field = CountingField::new(&polynomial, multiplier, reduction);
    let (words, reference) = seeded_operands(&polynomial);
    fn product(field: &impl Field, [a, b, ..]: &[Coordinate; 4]) -> Coordinate {
        field.words(&field.mul(&Element::from_words(a), &Element::from_words(b)))
    }
    // The field multiplies by its model only while it counts.
    let call = move |i: usize| field.count(|| product(&field, &words[i])).0;
    checked(1, call, |i, result| result == product(&reference, &words[i]))
}

/// An operation on one element, and a test of the pair (operand, result).
fn unary<F: Field>(
    field: &'static F,
    operation: impl Fn(&F::Element) -> F::Element + Sync + 'static,
    holds: fn(&Operands<F>, Coordinate, Coordinate) -> bool,
) -> Prepared {
    let data = Operands::new(field);
    checked(
        1,
        move |i| operation(&data.elements[i][0]),
        |i, result| holds(data, data.words(i)[0], field.words(&result)),
    )
}

pub fn register<F: Field>(suite: &mut Suite, field: F) {
    let (degree, gf) = (field.degree(), keep(Gf::new(field)));
    let field: &'static F = gf;
    let mut add = |operation, variant, prepare: Box<dyn FnOnce() -> Prepared>| {
        suite
            .add(&FIELD, Label::ours(&field_name(degree), operation, variant), prepare)
            .published_cycles = published::field(degree, operation, variant);
    };
    let is_power = |data: &Operands<F>, a, power| data.square_times(a, SQUARINGS) == power;
    let is_inverse = |data: &Operands<F>, a, inverse| data.product(a, inverse) == Words::ONE;
    let is_root = |data: &Operands<F>, a, root| data.square_times(root, 1) == a;
    // z² + z = a + Tr(a)
    let solves =
        |data: &Operands<F>, a, z| [a, a ^ Words::ONE].contains(&(data.square_times(z, 1) ^ z));

    add("mul", DEFAULT, Box::new(|| mul(field.clone())));
    add("mul", "comb", Box::new(|| comb(*field.polynomial())));
    add("square", DEFAULT, Box::new(|| square(field.clone())));
    let roots = keep(SquareRoots::new(field));
    add("sqrt", DEFAULT, Box::new(move || unary(field, |a| roots.of_vartime(gf, a), is_root)));
    add("half-trace", DEFAULT, Box::new(move || unary(field, |a| gf.half_trace(a), solves)));
    add(
        "half-trace",
        "table",
        Box::new(move || unary(field, |a| gf.solve_quadratic_vartime(a), solves)),
    );
    add(
        "multi-square",
        "58 squarings",
        Box::new(move || unary(field, |a| field.square_times(a, SQUARINGS), is_power)),
    );
    add(
        "multi-square",
        "table",
        Box::new(move || {
            let table = LinearMap::multi_squaring(field, SQUARINGS);
            unary(field, move |a| table.apply_vartime(field, &field.words(a)), is_power)
        }),
    );
    add("invert", DEFAULT, Box::new(move || unary(field, |a| field.invert(a), is_inverse)));
    add(
        "invert",
        "table",
        Box::new(move || {
            let tables = MultiSquaring::new(field.clone());
            unary(field, move |a| tables.invert(a), is_inverse)
        }),
    );
}
