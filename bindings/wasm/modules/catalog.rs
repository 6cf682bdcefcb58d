//! Tells the build about core's named curves and the interface, as lines of JSON. It is not shipped.
#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

use alloc::format;
use alloc::string::String;
use binary_curves::Error;
use binary_curves::internals::backend::kernel_name;
use binary_curves::internals::params::dstu4145::DSTU_CURVES;
use binary_curves::internals::params::named::{NAMED_CURVES, NamedCurve};
use binary_curves_wasm::operations::{Failure, failures, interface, lab, options};
use wasm_bindgen::prelude::wasm_bindgen;

fn list<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> i32 {
    let lines: String = items.into_iter().map(|item| line(item) + "\n").collect();
    binary_curves_wasm::serve(0, &|call| call.write(lines.as_bytes()))
}

fn describe(NamedCurve { name, aliases, oid, parameters }: &NamedCurve) -> String {
    format!(
        r#"{{"name":{name:?},"aliases":{aliases:?},"oid":{:?},"kernel":{:?},"securityBits":{},"fieldBytes":{},"order":{:?},"cofactor":{},"parameters":{:?}}}"#,
        oid.unwrap_or(""),
        kernel_name(&parameters.polynomial).expect("a named curve has a kernel"),
        parameters.security_bits(),
        parameters.field_bytes(),
        parameters.n.to_be_bytes(),
        parameters.cofactor,
        parameters.to_wire(),
    )
}

#[wasm_bindgen]
pub fn list_curves() -> i32 {
    list(&NAMED_CURVES, describe)
}

#[wasm_bindgen]
pub fn list_dstu_curves() -> i32 {
    list(&DSTU_CURVES, describe)
}

macro_rules! signatures {
    (() $module:ident $found:tt $($name:ident $fields:tt $options:tt;)*) => {
        &[$([stringify!($name), stringify!($found), stringify!($fields), stringify!($options)]),*][..]
    };
}

#[wasm_bindgen]
pub fn list_operations() -> i32 {
    list([&interface!(*signatures()).concat(), interface!(lab signatures ())].concat(), |it| {
        format!("{it:?}")
    })
}

#[wasm_bindgen]
pub fn list_options() -> i32 {
    list([options::CHOICES, lab::CHOICES].concat(), |(name, values)| {
        format!("[{name:?},{values:?}]")
    })
}

/// Each error's name and number, and then its table, code and message if it has them.
#[wasm_bindgen]
pub fn list_failures() -> i32 {
    list(Error::ALL.iter().filter(|error| !failures::UNREACHABLE.contains(error)), |&error| {
        let explained = failures::EXPLAINED.iter().find(|it| it.error == error);
        let words = explained.map_or([""; 3], |it| [it.table, it.code, it.message]);
        format!(r#"["{error:?}",{},{words:?}]"#, error as u16)
    })
}

#[wasm_bindgen]
pub fn list_reasons() -> i32 {
    list(failures::FOUND_IN_JAVASCRIPT, |(code, reasons)| format!("[{code:?},{reasons:?}]"))
}

#[wasm_bindgen]
pub fn list_refusals() -> i32 {
    list(lab::Refusal::IDENTIFIERS.iter().zip(0..), |(name, at)| {
        format!("[{name:?},{}]", Failure::of_module(at).0)
    })
}
