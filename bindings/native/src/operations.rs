//! What the add-on serves: every export of the WebAssembly modules but the lab's, under the same name.

use crate::thread::{self, Thread};
use binary_curves_operations::*;

/// An operation's options, and then numbers that it does not read.
pub type Options = [u32; 8];

pub struct Operation {
    pub name: &'static str,
    run: fn(&mut Call, &Options) -> Result,
    wipe_stack: fn(),
}

/// Core wipes the stack below its own calls, so an operation on a curve leaves only its own frames.
const CURVE_STACK_BYTES: usize = 16 << 10;
/// Parsers, hashes and ciphers wipe none. This is all the stack that a WebAssembly module has.
const PLAIN_STACK_BYTES: usize = 64 << 10;

/// Takes the lists of `export!` in bindings/wasm: plain operations, and then those whose first field is a curve.
macro_rules! operations {
    (
        plain { $($plain_module:ident::$plain:ident($($plain_option:ident),*);)* }
        $($module:ident::$name:ident($($option:ident),*);)*
    ) => {
        &[
            $(Operation {
                name: stringify!($plain),
                run: |call, &[$($plain_option,)* ..]| $plain_module::$plain(call $(, $plain_option)*),
                wipe_stack: zeroize::zeroize_stack::<PLAIN_STACK_BYTES>,
            },)*
            $(Operation {
                name: stringify!($name),
                run: |call, &[$($option,)* ..]| {
                    Thread::on_curve(call, &|call, curve| $module::$name(call, curve $(, $option)*))
                },
                wipe_stack: zeroize::zeroize_stack::<CURVE_STACK_BYTES>,
            },)*
        ]
    };
}

/// Passes on its tokens, and then the operations of any curve.
macro_rules! with_curve_operations {
    ($($leading:tt)*) => { curve_operations!(operations! { $($leading)* }) };
}

pub static OPERATIONS: &[Operation] = dstu4145_operations!(with_curve_operations! {
    plain {
        thread::digest(hash, is_first, is_last);
        thread::dstu_digest(hash, is_first, is_last);
        digests::absorb(hash, is_last);

        definition::encode_curve();
        definition::complete_curve();
        definition::check_curve();

        dstu4145::dstu_read_key_file(allow_custom);
        key_files::read_key_file(allow_custom);
        key_files::read_certificate();
        key_files::write_key_file(structure, is_pem);
        key_encryption::decrypt_key_file();
        key_encryption::encrypt_key_file(structure, is_pem, cipher, iterations);
    }
});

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
