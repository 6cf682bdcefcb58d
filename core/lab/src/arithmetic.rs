//! The point operations over a field. With the formulas, this is all that is compiled for each field.

use super::algorithms::{Sum, Table};
use super::formulas::{self, Meeting};
use super::hardware::{Composite, CountingField};
use super::hessian::{End, Hessian};
use super::multi_squaring::MultiSquaring;
use super::{Coordinates, Lambda, Operations, Point, Product, SquareRoots, order_of};
use alloc::sync::Arc;
use alloc::vec::Vec;
use binary_curves::Error;
use binary_curves::internals::curve::{Affine, Coefficient, Ordinate};
use binary_curves::internals::field::{Invert, invert_all_by};
use binary_curves::internals::group::{Group, Secrecy, Validation};
use binary_curves::internals::low::{Coordinate, Element, Field, Integer, Words};
use binary_curves::internals::multiply::ladder;
use binary_curves::internals::params::Parameters;
use binary_curves::internals::scalar::Order;

/// Square roots that one pass over a table takes. Few gaps between digits are longer.
const ROOTS_AT_ONCE: usize = 8;

pub struct Arithmetic<F: Field> {
    pub group: Group<F>,
    pub(super) hessian: Option<Hessian<F::Element>>,
    b_plus_a_squared: Coefficient<F::Element>,
    roots: SquareRoots<F::Element>,
    /// `None` where every squaring and square root is to be seen.
    tables: Option<MultiSquaring<F>>,
    /// The field again, if it is one that counts.
    counter: Option<CountingField>,
    /// Another's half-traces, whose table takes longer to build than a whole multiplication.
    solver: Option<Arc<dyn Evaluator>>,
}

impl Arithmetic<CountingField> {
    /// Each inversion, square root and half-trace counts as one, whatever it takes.
    pub fn counting(field: CountingField, parameters: &Parameters) -> Self {
        Self { counter: Some(field.clone()), ..Self::without_multi_squaring(field, parameters) }
    }

    pub(super) fn solving_by(self, solver: Arc<dyn Evaluator>) -> Self {
        Self { solver: Some(solver), ..self }
    }
}

impl<F: Field> Arithmetic<F> {
    pub fn new(field: F, parameters: &Parameters) -> Self {
        let tables = Some(MultiSquaring::new(field.clone()));
        Self { tables, ..Self::without_multi_squaring(field, parameters) }
    }

    pub fn without_multi_squaring(field: F, parameters: &Parameters) -> Self {
        let a_squared = field.words(&field.square(&Element::from_words(&parameters.a)));
        let group = Group::new(field, parameters, order_of(parameters));
        let b_plus_a_squared = Coefficient::new(&(parameters.b ^ a_squared));
        Self {
            hessian: Hessian::new(&group),
            roots: SquareRoots::new(&*group.field),
            group,
            b_plus_a_squared,
            tables: None,
            counter: None,
            solver: None,
        }
    }

    #[inline(always)]
    fn as_one(&self, kind: Composite, steps: impl Fn() -> F::Element) -> F::Element {
        match &self.counter {
            Some(counter) => counter.as_one(kind, &steps),
            None => steps(),
        }
    }

    /// By plain squarings.
    fn invert(&self, a: &F::Element) -> F::Element {
        self.as_one(Composite::Invert, || self.group.field.invert(a))
    }

    fn invert_by_tables(&self, a: &F::Element) -> F::Element {
        self.tables.as_ref().map_or_else(|| self.invert(a), |tables| tables.invert(a))
    }

    fn restore_t(&self, q: &mut Point<F::Element>) {
        if q.coordinates == Coordinates::KimKim {
            q.t = self.group.field.square(&q.z);
        }
    }

    #[cold]
    fn settle(&self, q: &mut Point<F::Element>, meeting: Meeting) {
        match meeting {
            Meeting::Equal => self.double(q, 1),
            Meeting::Opposite => *q = Point::neutral(q.coordinates),
        }
    }

    #[inline(always)]
    pub fn sqrt_vartime(&self, a: &F::Element) -> F::Element {
        self.as_one(Composite::Sqrt, || self.roots.of_vartime(&self.group.field, a))
    }

    #[inline(always)]
    pub fn solve_quadratic_vartime(&self, c: &F::Element) -> F::Element {
        self.as_one(Composite::HalfTrace, || match &self.solver {
            Some(solver) => Element::from_words(&solver.solve_quadratic(&c.lane(0))),
            None => self.group.field.solve_quadratic_vartime(c),
        })
    }
}

impl<F: Field> Operations<F::Element> for Arithmetic<F> {
    #[inline(never)]
    fn double(&self, q: &mut Point<F::Element>, times: usize) {
        let law = &self.group.law;
        if q.is_neutral {
            return;
        }
        law.field.fused(
            #[inline(always)]
            || {
                for _ in 0..times {
                    match q.coordinates {
                        Coordinates::LopezDahab => formulas::double_lopez_dahab(law, q),
                        Coordinates::KimKim => {
                            formulas::double_kim_kim(law, &self.b_plus_a_squared, q)
                        }
                    }
                }
            },
        );
    }

    #[inline(never)]
    fn add_affine(&self, q: &mut Point<F::Element>, p: &Affine<F::Element>) {
        let law = &self.group.law;
        if q.is_neutral {
            *q = Point::lift(p, q.coordinates);
            return;
        }
        let outcome = law.field.fused(
            #[inline(always)]
            || match q.coordinates {
                Coordinates::LopezDahab => formulas::add_lopez_dahab(law, q, p),
                Coordinates::KimKim => formulas::add_kim_kim(law, q, p),
            },
        );
        outcome.unwrap_or_else(|meeting| self.settle(q, meeting));
    }

    #[inline(never)]
    fn add(&self, q: &mut Point<F::Element>, p: &Point<F::Element>) {
        if q.is_neutral {
            *q = *p;
        } else if !p.is_neutral {
            match formulas::add_projective(&*self.group.field, q, p) {
                Ok(()) => self.restore_t(q),
                Err(meeting) => self.settle(q, meeting),
            }
        }
    }

    fn negate(&self, q: &Point<F::Element>) -> Point<F::Element> {
        Point { y: q.y + self.group.field.mul(&q.x, &q.z), ..*q }
    }

    #[inline(never)]
    fn to_affine(&self, points: &[Point<F::Element>]) -> Vec<Option<Affine<F::Element>>> {
        let field = &*self.group.field;
        let mut inverses = denominators(points);
        match &mut inverses[..] {
            [] => {}
            [only] => *only = self.invert_by_tables(only),
            all => invert_all_by(field, all, |product| self.invert_by_tables(product)),
        }
        scale_all(points, &inverses, &|q, inverse| {
            let [x, y] = field.mul_pair([&q.x, &q.y], [inverse, &field.square(inverse)]);
            Affine { x, y }
        })
    }

    #[inline(never)]
    fn frobenius(&self, q: &mut Point<F::Element>, times: usize) {
        let field = &*self.group.field;
        if q.is_neutral || times == 0 {
            return;
        }
        field.fused(
            #[inline(always)]
            || {
                // Side by side, the three chains of squarings overlap.
                let (mut x, mut y, mut z) = (q.x, q.y, q.z);
                if F::PRODUCTS_IN_HARDWARE {
                    for _ in 0..times {
                        ([x, y], z) = (field.square_pair_times([&x, &y], 1), field.square(&z));
                    }
                } else {
                    ([x, y], z) =
                        (field.square_pair_times([&x, &y], times), field.square_times(&z, times));
                }
                (q.x, q.y, q.z) = (x, y, z);
            },
        );
        self.restore_t(q);
    }

    #[inline(never)]
    fn inverse_frobenius(&self, q: &mut Point<F::Element>, times: usize) {
        let field = &self.group.field;
        if q.is_neutral || times == 0 {
            return;
        }
        // A table takes a fixed number of roots, and squarings undo those that were too many.
        let roots = if self.tables.is_some() { ROOTS_AT_ONCE } else { 1 };
        for _ in 0..times.div_ceil(roots) {
            for coordinate in [&mut q.x, &mut q.y, &mut q.z] {
                *coordinate = match &self.tables {
                    Some(tables) => tables.square_times(coordinate, field.degree() - roots),
                    None => self.sqrt_vartime(coordinate),
                };
            }
        }
        match times.next_multiple_of(roots) - times {
            0 => self.restore_t(q),
            excess => self.frobenius(q, excess),
        }
    }

    fn frobenius_affine(&self, p: &mut Affine<F::Element>, times: usize) {
        [p.x, p.y] = self.group.field.square_pair_times([&p.x, &p.y], times);
    }

    fn halve_affine(&self, p: &Affine<F::Element>) -> Lambda<F::Element> {
        self.halve_affine_vartime(p)
    }

    fn halve(&self, p: &mut Lambda<F::Element>) {
        self.halve_vartime(p);
    }

    fn lambda_to_affine(&self, p: &Lambda<F::Element>) -> Affine<F::Element> {
        p.to_affine(&*self.group.field)
    }
}

fn denominators<E: Element>(points: &[Point<E>]) -> Vec<E> {
    points.iter().map(|q| if q.is_neutral { E::one() } else { q.z }).collect()
}

type Scale<'a, E> = &'a dyn Fn(&Point<E>, &E) -> Affine<E>;

fn scale_all<E>(
    points: &[Point<E>],
    inverses: &[E],
    scale: Scale<'_, E>,
) -> Vec<Option<Affine<E>>> {
    points
        .iter()
        .zip(inverses)
        .map(|(q, inverse)| (!q.is_neutral).then(|| scale(q, inverse)))
        .collect()
}

/// [`Arithmetic`] with its field out of sight.
pub trait Evaluator: Send + Sync {
    fn order(&self) -> &Order;
    fn has_hessian_form(&self) -> bool;
    fn validate(&self, x: &Coordinate, y: &Ordinate) -> Result<Affine<Coordinate>, Error>;

    fn ladder(&self, k: &Integer, p: &Affine<Coordinate>) -> Product;
    fn hessian(&self, end: End, k: &Integer, p: &Affine<Coordinate>) -> Product;
    fn precompute(&self, sum: &Sum<'_>, p: &Affine<Coordinate>) -> Table<Coordinate>;
    fn sum(
        &self,
        sum: &Sum<'_>,
        p: &Affine<Coordinate>,
        table: Option<&Table<Coordinate>>,
    ) -> Point<Coordinate>;
    /// a^(2^times). Only a distance that will be used again deserves a table.
    fn far_square(&self, a: &Coordinate, times: usize, by_table: bool) -> Coordinate;
    fn solve_quadratic(&self, c: &Coordinate) -> Coordinate;
    /// The sum of the parts, in affine coordinates.
    fn finish(&self, parts: &[Point<Coordinate>]) -> Product;
}

impl<F: Field> Evaluator for Arithmetic<F> {
    fn order(&self) -> &Order {
        &self.group.order
    }

    fn has_hessian_form(&self) -> bool {
        self.hessian.is_some()
    }

    fn validate(&self, x: &Coordinate, y: &Ordinate) -> Result<Affine<Coordinate>, Error> {
        Ok(self.group.export_affine(&self.group.validate(x, y, Secrecy::Public)?))
    }

    fn ladder(&self, k: &Integer, p: &Affine<Coordinate>) -> Product {
        let Group { law, order, .. } = &self.group;
        let product = ladder::multiply(law, &p.map(Element::from_words), order.bits, k);
        (*k != Words::ZERO)
            .then(|| self.group.export_affine(&law.to_affine(&product, &self.invert(&product.x))))
    }

    fn hessian(&self, end: End, k: &Integer, p: &Affine<Coordinate>) -> Product {
        let (field, p) = (&*self.group.field, p.map(Element::from_words));
        Some(self.group.export_affine(&self.hessian.as_ref()?.multiply_vartime(
            field,
            end,
            k,
            &p,
            &|w| self.invert(w),
        )?))
    }

    fn precompute(&self, sum: &Sum<'_>, p: &Affine<Coordinate>) -> Table<Coordinate> {
        let table = sum.precompute(self, &p.map(Element::from_words));
        table.iter().map(|entry| Some(self.group.export_affine(entry.as_ref()?))).collect()
    }

    fn sum(
        &self,
        sum: &Sum<'_>,
        p: &Affine<Coordinate>,
        table: Option<&Table<Coordinate>>,
    ) -> Point<Coordinate> {
        let import =
            |entry: &Option<Affine<Coordinate>>| Some(entry.as_ref()?.map(Element::from_words));
        let table = table.map(|table| table.iter().map(import).collect());
        sum.evaluate_vartime(self, &p.map(Element::from_words), table)
            .map(|coordinate| self.group.field.words(coordinate))
    }

    fn far_square(&self, a: &Coordinate, times: usize, by_table: bool) -> Coordinate {
        let (field, a) = (&*self.group.field, Element::from_words(a));
        field.words(&match &self.tables {
            Some(tables) if by_table => tables.square_times(&a, times),
            _ => field.square_times(&a, times),
        })
    }

    fn solve_quadratic(&self, c: &Coordinate) -> Coordinate {
        let field = &self.group.field;
        field.words(&field.solve_quadratic_vartime(&Element::from_words(c)))
    }

    fn finish(&self, parts: &[Point<Coordinate>]) -> Product {
        let mut total = Point::neutral(Coordinates::LopezDahab);
        for part in parts {
            self.add(&mut total, &part.map(Element::from_words));
        }
        Some(self.group.export_affine(&self.to_affine(&[total])[0]?))
    }
}
