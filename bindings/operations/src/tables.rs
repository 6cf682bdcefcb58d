//! The tables of prepared keys that a host keeps, within a bound on their bytes.

use crate::call::Result;
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use binary_curves::internals::Parameters;
use binary_curves::internals::engine::FixedPoint;
use binary_curves::{Curve, PreparedPublicKey, PublicKey};

/// With one more table and the heap's own waste, this stays below the 32 MiB that a thread may take.
/// `curve/prepared.ts` shares those among its WebAssembly instances.
const BYTES_KEPT: usize = 26 << 20;
/// A table costs about as much as it saves in so many uses.
const USES_TO_RETURN: u32 = 16;
const DROPPED_KEYS_WATCHED: usize = 64;

struct Kept {
    /// Tells most keys apart without following the pointer.
    tag: u64,
    last_use: u64,
    key: Box<(Box<[u8]>, Parameters)>,
    point: Arc<FixedPoint>,
}

impl Kept {
    fn bytes(&self) -> usize {
        2 * size_of::<FixedPoint>() + size_of::<Parameters>() + self.point.table_bytes()
    }
}

/// A key that is in use without its table.
#[derive(Clone, Copy)]
struct Dropped {
    tag: u64,
    since: u64,
    uses: u32,
}

pub(crate) struct Tables {
    kept: Vec<Kept>,
    bytes: usize,
    dropped: [Dropped; DROPPED_KEYS_WATCHED],
    /// Counts the calls of `find`.
    clock: u64,
}

impl Tables {
    pub const fn empty() -> Self {
        let dropped = [Dropped { tag: 0, since: 0, uses: 0 }; DROPPED_KEYS_WATCHED];
        Self { kept: Vec::new(), bytes: 0, dropped, clock: 0 }
    }

    /// A key with its table, if it has one, `is_new`, or has earned its table back. Any other is validated again.
    pub fn find<'c>(
        &mut self,
        curve: &'c Curve,
        encoding: &[u8],
        is_new: bool,
    ) -> Result<PreparedPublicKey<'c>> {
        self.clock += 1;
        let tag = encoding.last_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        let is_it = |kept: &&mut Kept| {
            kept.tag == tag && *kept.key.0 == *encoding && kept.key.1 == *curve.parameters()
        };
        if let Some(kept) = self.kept.iter_mut().find(is_it) {
            kept.last_use = self.clock;
            return Ok(PreparedPublicKey::from_fixed_point(curve, kept.point.clone()));
        }
        let point = Arc::new(FixedPoint::new(*PublicKey::from_bytes(curve, encoding)?.affine()));
        let wanted_since = if is_new { Some(self.clock) } else { self.count_use(tag) };
        if wanted_since.is_some_and(|time| self.make_room(time)) {
            curve.engine().tabulate(&point);
            let key = Box::new((encoding.into(), *curve.parameters()));
            let kept = Kept { tag, last_use: self.clock, key, point: point.clone() };
            self.bytes += kept.bytes();
            self.kept.push(kept);
        }
        Ok(PreparedPublicKey::from_fixed_point(curve, point))
    }

    /// After enough uses of a dropped key, the time of the first of them.
    fn count_use(&mut self, tag: u64) -> Option<u64> {
        let index = self.dropped.iter().position(|key| key.tag == tag);
        let mut key =
            index.map_or(Dropped { tag, since: self.clock, uses: 0 }, |at| self.dropped[at]);
        key.uses += 1;
        let is_due = key.uses == USES_TO_RETURN;
        let slot = &mut self.dropped[index.unwrap_or(self.clock as usize % DROPPED_KEYS_WATCHED)];
        *slot = if is_due { Dropped { tag, since: self.clock, uses: 0 } } else { key };
        is_due.then_some(key.since)
    }

    /// Drops only tables that were not used since that time. So where more keys are used in turn than fit, those that
    /// have tables keep them, and none is built in vain.
    fn make_room(&mut self, time: u64) -> bool {
        while self.bytes >= BYTES_KEPT {
            let oldest = self.kept.iter().enumerate().min_by_key(|(_, kept)| kept.last_use);
            let Some((index, _)) = oldest.filter(|(_, kept)| kept.last_use < time) else {
                return false;
            };
            self.bytes -= self.kept.swap_remove(index).bytes();
        }
        true
    }
}
