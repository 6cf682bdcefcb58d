//! Prints a field's kernel as WebAssembly text: `npm run kernel -- 283 12 7 5 0`.

use binary_curves_kernel_generator::{Kernel, Swizzle};
use std::error::Error;
use std::io::{Write, stdout};
use wasm_encoder::{NameMap, NameSection, Section};

const USAGE: &str = "give the exponents of a polynomial, from its degree down to 0, such as 283 12 7 5 0. \
                     The degree is from 65 to 571, and no multiple of 128";

fn main() -> Result<(), Box<dyn Error>> {
    let exponents: Result<Vec<usize>, _> = std::env::args().skip(1).map(|it| it.parse()).collect();
    let exponents = exponents.ok().filter(|it| Kernel::supports(it)).ok_or(USAGE)?;
    let Kernel { mut object, symbols, constants, scratch_bytes, .. } =
        Kernel::new(&format!("f{}", exponents[0]), &exponents, Swizzle::Standard);

    // An object file names its functions only to the linker.
    let (mut names, mut section) = (NameMap::new(), NameSection::new());
    (0..).zip(&symbols).for_each(|(index, symbol)| names.append(index, symbol));
    section.functions(&names);
    section.append_to(&mut object);

    let mut out = stdout().lock();
    writeln!(out, ";; Scratch memory: {scratch_bytes} bytes. Constants, by their offset:")?;
    for (index, bytes) in constants.iter().enumerate() {
        writeln!(out, ";; {:4} {bytes:02x?}", 16 * index)?;
    }
    Ok(out.write_all(wasmprinter::print_bytes(object)?.as_bytes())?)
}
