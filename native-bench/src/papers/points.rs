//! Point operations, each checked against the constant-time `Point`.

use super::{coordinates, keep, published};
use crate::case::{DEFAULT, Label, Prepared, Section, Suite, checked};
use crate::inputs::{inputs_of, named};
use binary_curves::internals::Coordinate;
use binary_curves::internals::curve::Affine;
use binary_curves::internals::low::{Element, Field};
use binary_curves::{Point, PointFormat, Scalar};
use binary_curves_lab::{self as lab, Arithmetic, Coordinates, Operations};

static POINTS: Section = Section {
    name: "points",
    title: "Point operations",
    source: Some("Taverne et al., Table 8, Sandy Bridge with GCC"),
};

/// (p·P + q·Q)/divisor, for an input's points P and Q.
#[derive(Clone, Copy)]
struct Combination {
    p: u8,
    q: u8,
    divisor: u8,
}

impl Combination {
    fn of(self, curve: &str, input: usize) -> Affine<Coordinate> {
        let (input, curve) = (&inputs_of(curve)[input], named(curve));
        let term = |bytes, factor| {
            let scalar = |value| Scalar::reduce(curve, &[value]);
            Point::from_bytes(curve, bytes)?
                .multiply(&scalar(factor).multiply(&scalar(self.divisor).invert()?)?)
        };
        let sum = term(&input.peer, self.p).and_then(|p| p.add(&term(&input.public_key, self.q)?));
        coordinates(&sum.expect("valid points").to_bytes(PointFormat::Uncompressed))
    }
}

const fn sum(p: u8, q: u8) -> Combination {
    Combination { p, q, divisor: 1 }
}

struct Bench<F: Field> {
    curve: &'static str,
    ops: Arithmetic<F>,
}

type Projective<F> = lab::Point<<F as Field>::Element>;

/// 2P and 2Q are there to have Z ≠ 1.
struct Operands<F: Field> {
    twice_p: Projective<F>,
    twice_q: Projective<F>,
    q: Affine<F::Element>,
}

impl<F: Field> Bench<F> {
    fn each<T>(&self, make: impl Fn([Affine<F::Element>; 2]) -> T) -> Vec<T> {
        let read = |bytes: &[u8]| coordinates(bytes).map(Element::from_words);
        inputs_of(self.curve)
            .iter()
            .map(|input| make([read(&input.peer), read(&input.public_key)]))
            .collect()
    }

    fn words(&self, p: &Affine<F::Element>) -> Affine<Coordinate> {
        p.map(|coordinate| self.ops.group.field.words(coordinate))
    }

    fn projective(
        &'static self,
        system: Coordinates,
        operation: fn(&Arithmetic<F>, &mut Projective<F>, &Operands<F>),
        expected: &dyn Fn(usize) -> Affine<Coordinate>,
    ) -> Prepared {
        let twice = |p| {
            let mut point = lab::Point::lift(&p, system);
            self.ops.double(&mut point, 1);
            point
        };
        let operands = self.each(|[p, q]| Operands { twice_p: twice(p), twice_q: twice(q), q });
        let call = move |i: usize| {
            let mut point = operands[i].twice_p;
            operation(&self.ops, &mut point, &operands[i]);
            point
        };
        checked(1, call, |i, point| {
            self.ops.to_affine(&[point])[0].is_some_and(|p| self.words(&p) == expected(i))
        })
    }

    fn frobenius(&'static self) -> Prepared {
        let field = &self.ops.group.field;
        self.projective(Coordinates::LopezDahab, |ops, point, _| ops.frobenius(point, 1), &|i| {
            self.words(
                &sum(2, 0).of(self.curve, i).map(|words| field.square(&Element::from_words(words))),
            )
        })
    }

    fn halve(&'static self) -> Prepared {
        let halves = self.each(|[p, _]| self.ops.halve_affine(&p));
        checked(
            1,
            move |i| {
                let mut point = halves[i];
                self.ops.halve(&mut point);
                point
            },
            |i, quarter| {
                let expected = Combination { divisor: 4, ..sum(1, 0) }.of(self.curve, i);
                self.words(&self.ops.lambda_to_affine(&quarter)) == expected
            },
        )
    }

    fn add_complete(&'static self) -> Prepared {
        let law = &self.ops.group.law;
        let operands = self.each(|points| points.map(|p| law.lift(&p)));
        checked(
            1,
            move |i| law.add(&operands[i][0], &operands[i][1]),
            |i, point| self.words(&self.ops.group.affine(&point)) == sum(1, 1).of(self.curve, i),
        )
    }
}

pub fn register<F: Field>(suite: &mut Suite, curve: &'static str, field: F) {
    let bench = keep(Bench { curve, ops: Arithmetic::new(field, named(curve).parameters()) });
    let mut add = |operation, variant, prepare: Box<dyn FnOnce() -> Prepared>| {
        suite.add(&POINTS, Label::ours(curve, operation, variant), prepare).published_cycles =
            published::point(curve, operation, variant);
    };
    let timed = |system, operation, expected: Combination| {
        Box::new(move || bench.projective(system, operation, &|i| expected.of(curve, i)))
    };
    for system in Coordinates::ALL {
        add("double", system.name(), timed(system, |ops, p, _| ops.double(p, 1), sum(4, 0)));
        add(
            "add-mixed",
            system.name(),
            timed(system, |ops, p, with| ops.add_affine(p, &with.q), sum(2, 1)),
        );
    }
    let system = Coordinates::LopezDahab;
    add("add", system.name(), timed(system, |ops, p, with| ops.add(p, &with.twice_q), sum(2, 2)));
    add("add", "complete, constant time", Box::new(|| bench.add_complete()));
    add("halve", DEFAULT, Box::new(|| bench.halve()));
    if named(curve).parameters().is_koblitz() {
        add("frobenius", system.name(), Box::new(|| bench.frobenius()));
    }
}
