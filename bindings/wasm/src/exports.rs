//! Operations as WebAssembly exports, over one fixed buffer.
//!
//! wasm-bindgen's slices and vectors are avoided, because its glue frees them without wiping.

use crate::runtime::Global;
use binary_curves::Curve;
use binary_curves::internals::engine::Factory;
use binary_curves_operations::{BUFFER_BYTES, Call, Curves, OnCurve, Result};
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

/// `export!(serve: text key_files)` exports the operations of those groups, each as `name(input_length, options…)`.
/// `serve` is a function such as [`serve`], which finds what the groups need from a call's first field.
#[macro_export]
macro_rules! export {
    ($serve:path: $($group:ident)+) => {
        const _: () = {
            use $crate::export;
            $($crate::operations::interface!($group export ($serve));)+
        };
    };
    (($serve:path) $module:ident $found:tt $($name:ident $fields:tt ($($option:ident: $type:ty),*);)*) => {$(
        #[::wasm_bindgen::prelude::wasm_bindgen]
        pub fn $name(input_length: usize $(, $option: u32)*) -> i32 {
            $serve(input_length, $crate::operations::operation!($module $found $name $fields ($($option),*)))
        }
    )*};
}

/// Exports a group over a buffer that holds files. The build's finisher puts that in the place of the usual one.
#[macro_export]
macro_rules! export_on_files {
    ($group:ident) => {
        use $crate::operations::{Call, FILE_BUFFER_BYTES, Result};

        static BUFFER: $crate::Global<[u8; FILE_BUFFER_BYTES]> = $crate::Global::new([0; _]);

        #[::wasm_bindgen::prelude::wasm_bindgen]
        pub fn file_buffer_address() -> usize {
            BUFFER.as_ptr().expose_provenance()
        }

        #[::wasm_bindgen::prelude::wasm_bindgen]
        pub fn file_buffer_capacity() -> usize {
            FILE_BUFFER_BYTES
        }

        fn serve(length: usize, operation: &dyn Fn(&mut Call) -> Result) -> i32 {
            $crate::operations::serve(&mut *BUFFER.borrow_mut(), length, operation)
        }

        $crate::export!(serve: $group);
    };
}

/// Exports the operations that every curve has, and those of any more groups, on the code of that factory alone.
#[macro_export]
macro_rules! export_curves {
    (on $factory:path $(: $($more:ident)+)?) => {
        use $crate::operations::{Call, OnCurve, Result};

        fn on_curve(length: usize, operation: &dyn Fn(&mut Call, &mut OnCurve) -> Result) -> i32 {
            $crate::serve_on_curve(length, $factory, operation)
        }

        $crate::export!(on_curve: agreement points prepared scalars signatures $($($more)+)?);
        $crate::export!($crate::serve: sha_digests);
    };
}
