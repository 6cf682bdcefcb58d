//! Tells the build about core's named curves, so that they are written down once. It is not shipped.
#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

mod catalog {
    use alloc::format;
    use binary_curves::internals::params::named::{NAMED_CURVES, NamedCurve};
    use binary_curves_wasm::operations::{Call, Result, definition::module_of};

    /// Writes one line of JSON for each curve.
    pub fn list_curves(call: &mut Call) -> Result {
        NAMED_CURVES.iter().try_for_each(|NamedCurve { name, aliases, oid, parameters }| {
        let line = format!(
            r#"{{"name":{name:?},"aliases":{aliases:?},"oid":{:?},"module":{:?},"securityBits":{},"fieldBytes":{},"order":{:?},"cofactor":{},"parameters":{:?}}}"#,
            oid.unwrap_or(""),
            module_of(parameters),
            parameters.security_bits(),
            parameters.field_bytes(),
            parameters.n.to_be_bytes(),
            parameters.cofactor,
            parameters.to_wire(),
        );
        call.write(line.as_bytes())?;
        call.write(b"\n")
    })
    }
}

binary_curves_wasm::export! {
    catalog::list_curves();
}
