//! Tells the build about core's named curves and numbers, so that they are written down once. It is not shipped.
#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

mod catalog {
    use alloc::format;
    use alloc::string::String;
    use alloc::vec::Vec;
    use binary_curves::Error;
    use binary_curves::internals::params::dstu4145::DSTU_CURVES;
    use binary_curves::internals::params::named::{NAMED_CURVES, NamedCurve};
    use binary_curves_lab::{Algorithm, Coordinates, Multiplier, Reduction, Refusal};
    use binary_curves_wasm::operations::{Call, Failure, Result, definition::module_of};

    pub fn list_curves(call: &mut Call) -> Result {
        list(call, &NAMED_CURVES)
    }

    pub fn list_dstu_curves(call: &mut Call) -> Result {
        list(call, &DSTU_CURVES)
    }

    /// Writes one line of JSON for each curve.
    fn list(call: &mut Call, curves: &[NamedCurve]) -> Result {
        curves.iter().try_for_each(|NamedCurve { name, aliases, oid, parameters }| {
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

    /// Writes one line of JSON for each enum or list of names that TypeScript must agree on.
    pub fn list_numbers(call: &mut Call) -> Result {
        let errors = Error::ALL.iter().map(|&it| (format!("{it:?}"), it.into()));
        let failures = errors.chain([("MalformedCall".into(), Failure::MALFORMED_CALL)]);
        let refusals = Refusal::IDENTIFIERS
            .iter()
            .zip(0..)
            .map(|(&name, at)| (name.into(), Failure::of_module(at)));
        let lines = [
            numbers("Failure", failures),
            numbers("Refusal", refusals),
            names("ALGORITHMS", Algorithm::NAMES),
            names("COORDINATES", Coordinates::NAMES),
            names("MULTIPLIERS", Multiplier::NAMES),
            names("REDUCTIONS", Reduction::NAMES),
        ];
        call.write(lines.join("\n").as_bytes())
    }

    fn numbers(name: &str, members: impl IntoIterator<Item = (String, Failure)>) -> String {
        let member = |(name, Failure(number))| format!("{name:?}:{number}");
        let members: Vec<String> = members.into_iter().map(member).collect();
        format!(r#"{{"name":{name:?},"numbers":{{{}}}}}"#, members.join(","))
    }

    fn names(name: &str, names: &[&str]) -> String {
        format!(r#"{{"name":{name:?},"names":{names:?}}}"#)
    }
}

binary_curves_wasm::export! {
    catalog::list_curves();
    catalog::list_dstu_curves();
    catalog::list_numbers();
}
