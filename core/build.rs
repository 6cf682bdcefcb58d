//! Tells the crate about its target. For WebAssembly with SIMD128, emits and links the fields' kernels.

use binary_curves_kernel_generator::{Kernel, Swizzle};
use std::path::PathBuf;
use std::{env, fs, io};

include!("src/backend/tuned_polynomials.rs");

macro_rules! list {
    ($($module:ident $name:ident $integer:ident $exponents:tt;)*) => {
        &[$((stringify!($module), &$exponents)),*]
    };
}
const FIELDS: &[&[(&str, &[usize])]] =
    &[tuned_polynomials!(list), other_named_polynomials!(list), dstu_polynomials!(list)];

/// Set to 1 for relaxed swizzles, which are faster on x86 but which older engines refuse.
const RELAXED_SWIZZLE: &str = "BINARY_CURVES_RELAXED_SWIZZLE";
/// Set to 1 by a WebAssembly build whose host overwrites the module's whole stack after each call.
const HOST_WIPES_STACK: &str = "BINARY_CURVES_HOST_WIPES_STACK";
/// Set to 1 by a WebAssembly build whose host gives each instance a kernel to import.
const IMPORTED_KERNEL: &str = "BINARY_CURVES_IMPORTED_KERNEL";

fn main() -> io::Result<()> {
    for name in [RELAXED_SWIZZLE, HOST_WIPES_STACK, IMPORTED_KERNEL] {
        println!("cargo::rerun-if-env-changed={name}");
    }
    println!(
        "cargo::rustc-check-cfg=cfg(relaxed_swizzle, host_wipes_stack, imported_kernel, x86_64_simd, aarch64_simd)"
    );
    let variable = |name| env::var(name).unwrap_or_default();
    if variable("CARGO_CFG_TARGET_ARCH") == "wasm32" && variable(HOST_WIPES_STACK) == "1" {
        println!("cargo::rustc-cfg=host_wipes_stack");
    }
    let has = |feature| variable("CARGO_CFG_TARGET_FEATURE").split(',').any(|name| name == feature);
    // Targets for operating-system kernels and firmware may not touch the vector registers.
    for (architecture, vectors) in [("x86_64", "sse2"), ("aarch64", "neon")] {
        if variable("CARGO_CFG_TARGET_ARCH") == architecture && has(vectors) {
            println!("cargo::rustc-cfg={architecture}_simd");
        }
    }
    if variable("CARGO_CFG_TARGET_ARCH") != "wasm32" || !has("simd128") {
        return Ok(());
    }
    let mut swizzle = Swizzle::Standard;
    if variable(RELAXED_SWIZZLE) == "1" {
        swizzle = Swizzle::Relaxed;
        println!("cargo::rustc-cfg=relaxed_swizzle");
    }

    let directory = PathBuf::from(variable("OUT_DIR"));
    let mut library = ar::Builder::new(fs::File::create(directory.join("libkernels.a"))?);
    let (mut scratch_bytes, mut constant_bytes) = ([0; 5], 0);
    for (module, exponents) in FIELDS.concat() {
        let kernel = Kernel::new(&format!("binary_curves_{module}"), exponents, swizzle);
        let header = ar::Header::new(format!("{module}.o").into(), kernel.object.len() as u64);
        library.append(&header, &kernel.object[..])?;
        fs::write(directory.join(format!("{module}.rs")), layout(&kernel))?;
        let of_width = &mut scratch_bytes[exponents[0].div_ceil(128) - 1];
        *of_width = kernel.scratch_bytes.max(*of_width);
        constant_bytes = constant_bytes.max(kernel.constants.as_flattened().len());
    }
    if variable(IMPORTED_KERNEL) == "1" {
        println!("cargo::rustc-cfg=imported_kernel");
        let room = format!(
            "const MOST_SCRATCH_BYTES: [usize; 5] = {scratch_bytes:?};
            const MOST_CONSTANT_BYTES: usize = {constant_bytes};"
        );
        fs::write(directory.join("widths.rs"), room)?;
    }
    println!("cargo::rustc-link-search=native={}", directory.display());
    println!("cargo::rustc-link-lib=static=kernels");
    Ok(())
}

/// What src/backend/wasm/emitted.rs must know to call a kernel.
fn layout(kernel: &Kernel) -> String {
    let Kernel { constants, scratch_bytes, .. } = kernel;
    let constants = constants.as_flattened();
    format!(
        "static CONSTANTS: Aligned<{}> = Aligned({constants:?}); type Scratch = Aligned<{scratch_bytes}>;",
        constants.len()
    )
}
