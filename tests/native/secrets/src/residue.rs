//! Runs each operation with one key and then with another, and compares the stack and the heap that it leaves.
//! Whatever differs depends on the key: a copy of it, a digit, a nonce, a coordinate.

use crate::inputs::{Inputs, cases, seeded_key, warm_up};
use crate::operations::Operation;
use crate::processor::paint_dead_stack;
use binary_curves::Curve;
use binary_curves::internals::backend::Backend;
use std::alloc::{GlobalAlloc, Layout, System};
use std::hash::{DefaultHasher, Hasher};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Well beyond what core wipes.
const STACK_BYTES: usize = 256 << 10;
const ARENA_BYTES: usize = 64 << 20;

pub fn check(operations: &[&Operation], case_limit: usize) {
    let blank = || (0..2 * operations.len()).map(|_| Residue::blank()).collect::<Vec<_>>();
    let (mut first, mut second) = (blank(), blank());
    for (backend, named) in cases().take(case_limit) {
        // These tables last, so they must not be built in the arena.
        warm_up(named);
        for seed in 1..=2 {
            std::mem::swap(&mut first, &mut second);
            Arena::lend(|| observe(backend, named, seed, operations, &mut second));
        }
        let names =
            ["cold", "warm"].map(|tables| operations.iter().map(move |it| (it.name, tables)));
        let case = format!("{} {}", backend.name(), named.name());
        for ((name, tables), (a, b)) in names.into_iter().flatten().zip(first.iter().zip(&second)) {
            if let Some(deepest) = a.stack.iter().zip(&b.stack).position(|(a, b)| a != b) {
                let depth = STACK_BYTES - deepest;
                println!("FOUND on the stack, down to {depth} bytes: {name}, {tables}, {case}");
            }
            if a.heap != b.heap {
                println!("FOUND on the heap: {name}, {tables}, {case}");
            }
        }
        println!("{case}");
    }
}

struct Residue {
    stack: Vec<u8>,
    /// A hash of every block that the operation allocated.
    heap: u64,
}

impl Residue {
    fn blank() -> Self {
        Self { stack: vec![0; STACK_BYTES], heap: 0 }
    }
}

#[inline(never)]
fn observe(
    backend: Backend,
    named: &'static Curve,
    seed: u8,
    operations: &[&Operation],
    residues: &mut [Residue],
) {
    let curve = Curve::on_backend(*named.parameters(), backend);
    let inputs = Inputs::new(&curve, named, seeded_key(named, seed));
    for residues in residues.chunks_mut(operations.len()) {
        for (operation, residue) in operations.iter().zip(residues) {
            residue.heap = observe_one(operation, &inputs, &mut residue.stack);
        }
        warm_up(&curve);
    }
}

#[inline(never)]
fn observe_one(operation: &Operation, inputs: &Inputs<'_>, copy: &mut [u8]) -> u64 {
    // Callees save their caller's pointers on the stack, so both runs must copy to one address.
    static mut SCRATCH: [u8; STACK_BYTES] = [0; STACK_BYTES];
    // SAFETY: there is one thread, and this function does not call itself.
    let scratch = unsafe { (&raw mut SCRATCH).as_mut().unwrap() };
    let start = USED.load(Relaxed);
    paint_dead_stack::<{ 2 * STACK_BYTES }>();
    (operation.run)(inputs, scratch);
    copy.copy_from_slice(scratch);
    Arena::hash_from(start)
}

/// While it is lent, an allocator that never reuses a block, and gives the same addresses each time.
struct Arena;

static mut MEMORY: [u8; ARENA_BYTES] = [0; ARENA_BYTES];
static USED: AtomicUsize = AtomicUsize::new(0);
static IS_LENT: AtomicBool = AtomicBool::new(false);

#[global_allocator]
static ALLOCATOR: Arena = Arena;

impl Arena {
    const START: *mut u8 = (&raw mut MEMORY).cast();

    /// Nothing that `work` allocates may outlive it.
    fn lend(work: impl FnOnce()) {
        IS_LENT.store(true, Relaxed);
        work();
        IS_LENT.store(false, Relaxed);
        // SAFETY: the range is inside `MEMORY`, and none of its blocks is in use.
        unsafe { Self::START.write_bytes(0, USED.swap(0, Relaxed)) };
    }

    fn hash_from(start: usize) -> u64 {
        let mut hasher = DefaultHasher::new();
        // SAFETY: the range is inside `MEMORY`, which nothing writes meanwhile.
        hasher.write(
            &unsafe { std::slice::from_raw_parts(Self::START, USED.load(Relaxed)) }[start..],
        );
        hasher.finish()
    }
}

// SAFETY: the arena's blocks are aligned and disjoint, as it is lent only while there is one thread.
unsafe impl GlobalAlloc for Arena {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !IS_LENT.load(Relaxed) {
            // SAFETY: the caller's contract is passed on.
            return unsafe { System.alloc(layout) };
        }
        let free = Self::START.addr() + USED.load(Relaxed);
        let offset = free.next_multiple_of(layout.align()) - Self::START.addr();
        if offset + layout.size() > ARENA_BYTES {
            return std::ptr::null_mut();
        }
        USED.store(offset + layout.size(), Relaxed);
        Self::START.wrapping_add(offset)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if block.addr().wrapping_sub(Self::START.addr()) >= ARENA_BYTES {
            // SAFETY: the block is not the arena's, so it is the system's.
            unsafe { System.dealloc(block, layout) }
        }
    }
}
