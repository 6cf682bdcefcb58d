//! The module of `binary-curves/lab`: the papers' variable-time algorithms, on every field.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves_wasm::Global;
use binary_curves_wasm::operations::lab::{Lab, lab_for};
use binary_curves_wasm::operations::{Call, Recent, Result};

fn serve_in_lab(input_length: usize, operation: &dyn Fn(&mut Call, &Lab) -> Result) -> i32 {
    static LABS: Global<Recent<Lab>> = Global::new(Recent::empty());
    binary_curves_wasm::serve(input_length, &|call| {
        let mut labs = LABS.borrow_mut();
        let lab = labs.find(call, lab_for)?;
        operation(call, lab)
    })
}

binary_curves_wasm::export!(serve_in_lab: lab);
