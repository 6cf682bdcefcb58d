//! What a `no_std` module needs in order to run: statics, a heap and a panic handler.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::RefCell;
use core::ops::Deref;
use core::sync::atomic::{AtomicBool, Ordering};
use rlsf::GlobalTlsf;
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(target_feature = "atomics")]
compile_error!("each worker has its own instance: the modules do not share memory");

/// A mutable static.
pub struct Global<T>(RefCell<T>);

// SAFETY: without the atomics feature a module has one thread.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }
}

impl<T> Deref for Global<T> {
    type Target = RefCell<T>;

    fn deref(&self) -> &RefCell<T> {
        &self.0
    }
}

static OUT_OF_MEMORY: AtomicBool = AtomicBool::new(false);

/// After a trap, whether its cause was memory that could not grow.
#[wasm_bindgen]
pub fn is_out_of_memory() -> bool {
    OUT_OF_MEMORY.load(Ordering::Relaxed)
}

/// Overwrites every block as it is freed or moved, so that no secret outlives its owner on the heap.
/// TLSF takes a third of the code that dlmalloc does.
struct WipingAllocator(GlobalTlsf);

// SAFETY: TLSF does the allocating, and is given each layout and pointer unchanged.
unsafe impl GlobalAlloc for WipingAllocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is passed on.
        let block = unsafe { self.0.alloc(layout) };
        OUT_OF_MEMORY.store(block.is_null(), Ordering::Relaxed);
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is `layout.size()` bytes long, and is the caller's to free.
        unsafe {
            block.write_bytes(0, layout.size());
            zeroize::optimization_barrier(core::slice::from_raw_parts(block, layout.size()));
            self.0.dealloc(block, layout);
        }
    }
}

#[global_allocator]
static ALLOCATOR: WipingAllocator = WipingAllocator(GlobalTlsf::new());

/// No input leads here. If a bug or a lack of memory does, the loader wipes the instance and replaces it.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
