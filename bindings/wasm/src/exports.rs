//! Operations as WebAssembly exports, over one fixed buffer.
//!
//! wasm-bindgen's slices and vectors are avoided, because its glue frees them without wiping.

use crate::runtime::Global;
use alloc::boxed::Box;
use binary_curves::internals::engine::Factory;
use binary_curves::{Curve, Hasher, dstu4145};
use binary_curves_operations::{BUFFER_BYTES, Call, Curves, OnCurve, Result, signatures};
use wasm_bindgen::prelude::wasm_bindgen;

static BUFFER: Global<[u8; BUFFER_BYTES]> = Global::new([0; BUFFER_BYTES]);

#[wasm_bindgen]
pub fn buffer_address() -> usize {
    BUFFER.as_ptr().expose_provenance()
}

#[wasm_bindgen]
pub fn buffer_capacity() -> usize {
    BUFFER_BYTES
}

/// Runs an operation over the buffer, and returns what its export is to return.
pub fn serve(input_length: usize, operation: &dyn Fn(&mut Call) -> Result) -> i32 {
    binary_curves_operations::serve(&mut *BUFFER.borrow_mut(), input_length, operation)
}

/// The same for an operation whose first field is a curve's parameters.
pub fn serve_on_curve(
    input_length: usize,
    factory: Factory,
    operation: &dyn Fn(&mut Call, &mut OnCurve) -> Result,
) -> i32 {
    static CURVES: Global<Curves> = Global::new(Curves::empty());
    binary_curves_operations::serve(&mut *BUFFER.borrow_mut(), input_length, |call| {
        let mut curves = CURVES.borrow_mut();
        let mut curve = curves.find(call, |parameters| Curve::with_engine(parameters, factory))?;
        operation(call, &mut curve)
    })
}

/// `signatures::digest`, on this instance's one unfinished message.
pub fn digest(call: &mut Call, hash: u32, is_first: u32, is_last: u32) -> Result {
    // On the heap, which is wiped when it is freed: the state holds the end of the message.
    static UNFINISHED: Global<Option<Box<Hasher>>> = Global::new(None);
    signatures::digest(call, &mut UNFINISHED.borrow_mut(), hash, is_first, is_last)
}

/// The same with the hashes of DSTU 4145.
pub fn dstu_digest(call: &mut Call, hash: u32, is_first: u32, is_last: u32) -> Result {
    static UNFINISHED: Global<Option<Box<dstu4145::Hasher>>> = Global::new(None);
    signatures::digest(call, &mut UNFINISHED.borrow_mut(), hash, is_first, is_last)
}

/// Exports operations.
///
/// `export! { module::name(a, b); }` exports `name(input_length, a, b)`, which serves
/// `fn name(call: &mut Call, a: u32, b: u32) -> Result` of that module.
///
/// After `on FACTORY;` the first field is a curve's parameters, and each function takes that curve after `call`.
#[macro_export]
macro_rules! export {
    ($($module:ident::$name:ident($($option:ident),*);)*) => {$(
        #[::wasm_bindgen::prelude::wasm_bindgen]
        pub fn $name(input_length: usize $(, $option: u32)*) -> i32 {
            $crate::serve(input_length, &|call| $module::$name(call $(, $option)*))
        }
    )*};
    (on $factory:path; $($module:ident::$name:ident($($option:ident),*);)*) => {$(
        #[::wasm_bindgen::prelude::wasm_bindgen]
        pub fn $name(input_length: usize $(, $option: u32)*) -> i32 {
            $crate::serve_on_curve(input_length, $factory, &|call, curve| $module::$name(call, curve $(, $option)*))
        }
    )*};
}

/// Makes the module of a field: every operation of a curve, on the code of that factory alone.
#[macro_export]
macro_rules! export_field {
    (on $factory:path) => {
        use $crate::operations::*;
        use $crate::{export, exports};

        export! { exports::digest(hash, is_first, is_last); }
        curve_operations!(export! { on $factory; });
    };
    (tuned $name:ident) => {
        $crate::export_field!(
            on::binary_curves::internals::engine::Engine::tuned::<
                ::binary_curves::internals::backend::tuned::$name,
            >
        );
    };
}
