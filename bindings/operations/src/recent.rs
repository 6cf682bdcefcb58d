//! The curves that a host has met. JavaScript holds no handles, so it has nothing to free:
//! each call carries its curve's parameters, and the curve's tables are kept here in between.

use crate::call::{Call, Result};
use crate::tables::Tables;
use alloc::boxed::Box;
use binary_curves::Curve;
use binary_curves::internals::Parameters;
use core::ops::Deref;

/// More than the named curves of any one module. It bounds what `defineCurve` can make a host keep.
const CURVES_KEPT: usize = 24;

/// All that a host keeps between operations on curves.
pub struct Curves {
    curves: Recent<Curve>,
    tables: Tables,
}

/// An operation's curve, and beside it the tables of the host's prepared keys.
pub struct OnCurve<'a> {
    pub(crate) curve: &'a Curve,
    pub(crate) tables: &'a mut Tables,
}

impl Deref for OnCurve<'_> {
    type Target = Curve;

    fn deref(&self) -> &Curve {
        self.curve
    }
}

impl Curves {
    pub const fn empty() -> Self {
        Self { curves: Recent::empty(), tables: Tables::empty() }
    }

    /// As [`Recent::find`].
    pub fn find(
        &mut self,
        call: &mut Call,
        make: impl FnOnce(Parameters) -> Curve,
    ) -> Result<OnCurve<'_>> {
        Ok(OnCurve { curve: self.curves.find(call, make)?, tables: &mut self.tables })
    }
}

struct Known<T> {
    wire: [u8; Parameters::WIRE_BYTES],
    curve: T,
}

impl<T> Known<T> {
    /// Apart, so that its large frame is not on the stack under every operation.
    #[inline(never)]
    fn new(
        wire: &[u8; Parameters::WIRE_BYTES],
        make: impl FnOnce(Parameters) -> T,
    ) -> Result<Box<Self>> {
        Ok(Box::new(Self { wire: *wire, curve: make(Parameters::from_wire(wire)?) }))
    }
}

/// What a host keeps of each curve. The most recently used comes first.
pub struct Recent<T>([Option<Box<Known<T>>>; CURVES_KEPT]);

impl<T> Recent<T> {
    pub const fn empty() -> Self {
        Self([const { None }; CURVES_KEPT])
    }

    /// Reads a field of parameters, which must be a named curve's or have passed `check_curve`.
    pub fn find(&mut self, call: &mut Call, make: impl FnOnce(Parameters) -> T) -> Result<&T> {
        let wire = call.field()?;
        let found =
            self.0.iter_mut().find_map(|slot| slot.take_if(|known| are_equal(&known.wire, wire)));
        let current = match found {
            Some(found) => found,
            None => Known::new(wire, make)?,
        };
        // The others move back, up to the first empty slot. If there is none, the last is dropped.
        let [first, others @ ..] = &mut self.0;
        if let Some(previous) = first.take() {
            others.iter_mut().try_fold(previous, |moving, slot| slot.replace(moving));
        }
        Ok(&first.insert(current).curve)
    }
}

/// By words: WebAssembly's `memcmp` takes a byte at a time, which would be a quarter of a short call.
fn are_equal(a: &[u8; Parameters::WIRE_BYTES], b: &[u8; Parameters::WIRE_BYTES]) -> bool {
    let mut pairs = a.as_chunks().0.iter().zip(b.as_chunks().0);
    const { assert!(Parameters::WIRE_BYTES.is_multiple_of(8)) };
    pairs.all(|(a, b)| u64::from_ne_bytes(*a) == u64::from_ne_bytes(*b))
}
