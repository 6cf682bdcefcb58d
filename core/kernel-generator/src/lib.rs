//! Emits constant-time arithmetic in GF(2^m) for WebAssembly's SIMD128, as an object file or a module.
//!
//! This is a build tool of the `binary-curves` crate, with no stable interface. The same methods
//! written in Rust are slower, because LLVM reorders their sums until they no longer fit in
//! registers. docs/kernel.md explains the methods.

mod code;
mod encode;
mod karatsuba;
mod multiply;
mod object;
mod plan;
mod poly;
mod square;

use code::{Address, Code};
use multiply::Comb;
use object::Routine;
use poly::Emitter;
use std::cell::RefCell;

/// The instruction for table lookups. Indices are always below 16, where the two agree.
#[derive(Clone, Copy, PartialEq)]
pub enum Swizzle {
    Standard,
    /// Faster on x86, but not in every engine.
    Relaxed,
}

/// One field's functions, and what a caller must know about them.
///
/// Every parameter is an `i32`: `times` a count of at least one, the others addresses. An element
/// is ceil(m / 128) little-endian vectors, with no bit set from m up.
///
/// | Symbol | Effect |
/// | --- | --- |
/// | `NAME_prepare(s, a, b, constants)` | Fills the scratch memory s with a's digits and b's table |
/// | `NAME_prepare_table(s, b, constants)` | Fills in the table alone |
/// | `NAME_multiply(out, s, t, constants)` | `out` = s's digits times t's table |
/// | `NAME_multiply_sum(out, s, t, constants)` | `out` = s's product + t's product |
/// | `NAME_square(out, times, a, constants)` | `out` = a^(2^times) |
/// | `NAME_square_pair(out, times, a, b, constants)` | `out` = a^(2^times), then b^(2^times) |
///
/// A first parameter `out` is how the C calling convention returns a structure.
///
/// Multiplying also writes to the scratch memories, which are best aligned to 64 bytes.
pub struct Kernel {
    pub object: Vec<u8>,
    /// The functions' names, in the object's order.
    pub symbols: Vec<String>,
    /// The vectors that `constants` must point to.
    pub constants: Vec<[u8; 16]>,
    pub scratch_bytes: usize,
    exponents: Vec<usize>,
    routines: Vec<Routine>,
}

impl Kernel {
    /// Whether the exponents fall from m to 0, with m from 65 to 571, and leave a spare bit in the top vector.
    pub fn supports(exponents: &[usize]) -> bool {
        let is_falling = exponents.is_sorted_by(|a, b| a > b);
        is_falling && matches!(exponents, [m @ 65..=571, .., 0] if !m.is_multiple_of(128))
    }

    /// `exponents` are those of the field's polynomial.
    ///
    /// # Panics
    /// Unless it [`supports`](Self::supports) them.
    pub fn new(name: &str, exponents: &[usize], swizzle: Swizzle) -> Self {
        assert!(Self::supports(exponents), "no kernel for {exponents:?}");
        let modulus = Modulus { degree: exponents[0], taps: exponents[1..].to_vec() };
        let comb = Comb::new(modulus.degree);
        let mut builder =
            Builder { swizzle, modulus, constants: Constants::default(), routines: Vec::new() };

        builder.function("prepare", |e, [s, a, b]| {
            comb.digits(e, s, a);
            comb.table(e, s, b);
        });
        builder.function("prepare_table", |e, [s, b]| comb.table(e, s, b));
        builder.function("multiply", |e, [out, s, t]| comb.multiply(e, out, &[[s, t]]));
        builder.function("multiply_sum", |e, [out, s, t]| comb.multiply(e, out, &[[s, s], [t, t]]));
        builder.function("square", |e, [out, times, a]| e.square_times(out, &[a], times));
        builder
            .function("square_pair", |e, [out, times, a, b]| e.square_times(out, &[a, b], times));

        let Builder { constants, routines, .. } = builder;
        let symbols: Vec<_> = routines.iter().map(|it| format!("{name}_{}", it.name)).collect();
        Self {
            object: object::object(&routines, &symbols),
            symbols,
            constants: constants.0.take(),
            scratch_bytes: comb.scratch_bytes(),
            exponents: exponents.to_vec(),
            routines,
        }
    }

    /// The kernel as a module. It exports the functions without `NAME_`, a memory of so many pages at first and at
    /// most, and `describe(polynomial, constants)`, which writes the polynomial in five vectors, and the constants.
    pub fn module(&self, pages: [u64; 2]) -> Vec<u8> {
        let mut polynomial = [[0; 16]; 5];
        for exponent in &self.exponents {
            polynomial.as_flattened_mut()[exponent / 8] |= 1 << (exponent % 8);
        }
        let describe = object::writer("describe", &[&polynomial, &self.constants]);
        object::module(&self.routines.iter().chain([&describe]).collect::<Vec<_>>(), pages)
    }
}

/// f = x^degree + the sum of x^tap.
struct Modulus {
    degree: usize,
    /// Highest first, down to 0.
    taps: Vec<usize>,
}

impl Modulus {
    fn vectors(&self) -> usize {
        self.degree.div_ceil(128)
    }
}

#[derive(Default)]
struct Constants(RefCell<Vec<[u8; 16]>>);

impl Constants {
    fn index(&self, bytes: [u8; 16]) -> usize {
        let mut all = self.0.borrow_mut();
        all.iter().position(|&other| other == bytes).unwrap_or_else(|| {
            all.push(bytes);
            all.len() - 1
        })
    }
}

struct Builder {
    swizzle: Swizzle,
    modulus: Modulus,
    constants: Constants,
    routines: Vec<Routine>,
}

impl Builder {
    /// Adds a function of `N` parameters and `constants`.
    fn function<const N: usize>(
        &mut self,
        name: &'static str,
        body: impl Fn(&Emitter, [Address; N]),
    ) {
        let parameters = N as u32 + 1;
        let parameter = |index: usize| Address { local: index as u32, offset: 0 };
        let code = Code::new(parameters);
        let Self { modulus, constants, .. } = self;
        let emitter = Emitter { code: &code, modulus, constants, constants_address: parameter(N) };
        body(&emitter, std::array::from_fn(parameter));
        let body = encode::function(&code.finish(), parameters, self.swizzle);
        self.routines.push(Routine { name, parameters, body });
    }
}
