//! What the add-on serves: every export of the WebAssembly modules but the lab's, under the same name.

use crate::thread::Thread;
use binary_curves_operations::{Call, Result, interface, operation, serve};
use std::sync::LazyLock;

/// An operation's options, and then numbers that it does not read.
pub type Options = [u32; 8];

#[derive(Clone, Copy)]
pub struct Operation {
    pub name: &'static str,
    run: fn(&mut Call, &Options) -> Result,
    wipe_stack: fn(),
}

/// Core wipes the stack below its own calls, so an operation on a curve leaves only its own frames.
const CURVE_STACK_BYTES: usize = 16 << 10;
/// Parsers, hashes and ciphers wipe none. This is all the stack that a WebAssembly module has.
const PLAIN_STACK_BYTES: usize = 64 << 10;

macro_rules! operations {
    (() $module:ident $found:tt $($name:ident $fields:tt ($($option:ident: $type:ty),*);)*) => {
        &[$(Operation {
            name: stringify!($name),
            run: |call, &[$($option,)* ..]| {
                operations!(@run $found)(call, operation!($module $found $name $fields ($($option),*)))
            },
            wipe_stack: zeroize::zeroize_stack::<{ operations!(@stack $found) }>,
        }),*][..]
    };
    (@run []) => { plainly };
    (@run [curve]) => { Thread::on_curve };
    (@stack []) => { PLAIN_STACK_BYTES };
    (@stack [curve]) => { CURVE_STACK_BYTES };
}

pub static OPERATIONS: LazyLock<Vec<Operation>> =
    LazyLock::new(|| interface!(*operations()).concat());

fn plainly(call: &mut Call, operation: &dyn Fn(&mut Call) -> Result) -> Result {
    operation(call)
}

impl Operation {
    pub fn serve(&self, buffer: &mut [u8], input_length: usize, options: &Options) -> i32 {
        let _wiper = Wiper(self.wipe_stack);
        serve(buffer, input_length, |call| (self.run)(call, options))
    }
}

/// It wipes when dropped, so after a panic too.
struct Wiper(fn());

impl Drop for Wiper {
    fn drop(&mut self) {
        self.0();
    }
}
