//! The operations of `bindings/operations` as a Node-API add-on. The package's `runtime/native-host.ts` is its only caller.

mod operations;
mod thread;

use napi::bindgen_prelude::Uint8ArraySlice;
use napi_derive::napi;
use operations::{OPERATIONS, Options};
use std::alloc::System;
use std::panic::{self, AssertUnwindSafe};
use thread::Thread;
use zeroizing_alloc::ZeroAlloc;

/// As in the WebAssembly modules, no secret outlives its owner on the heap.
#[global_allocator]
static ALLOCATOR: ZeroAlloc<System> = ZeroAlloc(System);

/// In place of an operation's result, if it met a bug.
#[napi]
pub const PANICKED: i32 = i32::MIN;
#[napi]
pub const BUFFER_BYTES: u32 = binary_curves_operations::FILE_BUFFER_BYTES as u32;
#[napi]
pub const OPTION_COUNT: u32 = (size_of::<Options>() / size_of::<u32>()) as u32;

/// Starts this thread afresh, and names its back end.
#[napi(catch_unwind)]
pub fn start() -> napi::Result<&'static str> {
    // A panic becomes an exception. Its message is not printed, as it could hold a secret.
    panic::set_hook(Box::new(|_| {}));
    Thread::forget();
    Ok(thread::chosen_backend().map_err(napi::Error::from_reason)?.name())
}

/// Where this binary is, for a pool's workers. JavaScript cannot tell, once a bundler has moved it.
#[napi(catch_unwind)]
pub fn file_url(env: napi::Env) -> napi::Result<String> {
    env.get_module_file_name()
}

/// `serve` takes an operation as its index in this list.
#[napi(catch_unwind)]
pub fn operation_names() -> Vec<&'static str> {
    OPERATIONS.iter().map(|operation| operation.name).collect()
}

/// Runs an operation over the buffer, and returns what its WebAssembly export would.
#[napi(catch_unwind)]
pub fn serve(
    mut buffer: Uint8ArraySlice,
    operation: u32,
    input_length: u32,
    options: &[u32],
) -> napi::Result<i32> {
    let options = options.try_into().map_err(|_| napi::Error::from_reason("malformed options"))?;
    // SAFETY: the buffer is not shared, and no JavaScript runs on this thread until the call ends.
    unsafe {
        let buffer = buffer.as_mut();
        Ok(binary_curves_serve(buffer.as_mut_ptr(), buffer.len(), operation, input_length, options))
    }
}

/// All of `serve` that reads the buffer. It is a symbol of its own, so that tests/native/stepper can call the very
/// machine code that Node does.
///
/// # Safety
/// `buffer` is `capacity` bytes that nothing else uses during the call.
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn binary_curves_serve(
    buffer: *mut u8,
    capacity: usize,
    operation: u32,
    input_length: u32,
    options: &Options,
) -> i32 {
    // SAFETY: the caller's contract.
    let buffer = unsafe { std::slice::from_raw_parts_mut(buffer, capacity) };
    let served = panic::catch_unwind(AssertUnwindSafe(|| {
        OPERATIONS[operation as usize].serve(buffer, input_length as usize, options)
    }));
    served.unwrap_or_else(|_| {
        Thread::forget();
        PANICKED
    })
}
