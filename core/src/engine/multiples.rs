//! A point's table, with the field out of sight.

use crate::curve::{Affine, Projective};
use crate::group::Group;
use crate::low::{Coordinate, Element, Field, Integer};
use crate::multiply::fixed_base::FixedBase;
use alloc::boxed::Box;
use alloc::sync::Arc;

/// The multiples of one public point P.
pub trait Multiples: Send + Sync {
    /// k·P, in constant time.
    fn multiply(&self, k: &Integer) -> Projective<Coordinate>;
    /// start + k·P, for a public k.
    fn add_multiple_vartime(
        &self,
        start: &Projective<Coordinate>,
        k: &Integer,
    ) -> Projective<Coordinate>;
}

struct Table<F: Field> {
    group: Arc<Group<F>>,
    rows: FixedBase<F>,
}

pub fn tabulate<F: Field>(
    group: &Arc<Group<F>>,
    p: &Affine<Coordinate>,
) -> Option<Box<dyn Multiples>> {
    let rows = FixedBase::new(&group.law, group.order.bits, &p.map(Element::from_words))?;
    Some(Box::new(Table { group: group.clone(), rows }))
}

impl<F: Field> Multiples for Table<F> {
    fn multiply(&self, k: &Integer) -> Projective<Coordinate> {
        self.group.export(&self.rows.multiply(&self.group.law, k))
    }

    fn add_multiple_vartime(
        &self,
        start: &Projective<Coordinate>,
        k: &Integer,
    ) -> Projective<Coordinate> {
        let group = &self.group;
        group.export(&self.rows.add_multiple_vartime(&group.law, &group.import(start), k))
    }
}
