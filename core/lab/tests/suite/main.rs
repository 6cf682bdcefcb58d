//! The crate's tests, as one program, so that the generic code is compiled once.

mod algorithms;
mod hardware;
mod methods;
#[expect(dead_code, reason = "the library's tests use the rest")]
#[path = "../../../tests/suite/reference.rs"]
mod reference;
