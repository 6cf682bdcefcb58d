//! A field whose polynomial is chosen at run time.
//!
//! Its elements have room for any degree, and its products are indirect calls to a kernel. So one copy of
//! the algorithms serves every polynomial that has no copy of its own.

use super::Backend;
use super::barrett::Barrett;
#[cfg(not(imported_kernel))]
use super::{Tuned, tuned};
use crate::low::{Element, Field, Poly, Polynomial, Tuning};
use alloc::sync::Arc;

/// An element of any field. The blocks that its own field lacks are zero.
type Roomy = Poly<5>;

#[derive(Clone)]
pub struct RuntimeField {
    polynomial: Polynomial,
    kernel: Arc<dyn Kernel>,
}

/// Searches a list of polynomials for a kernel. Only the kernels of that list are linked on its account.
#[cfg(not(imported_kernel))]
macro_rules! search {
    ($($module:ident $name:ident $integer:ident $exponents:tt;)*) => {
        |polynomial: &Polynomial, backend| {
            $(if *polynomial == tuned::$name::POLYNOMIAL {
                return kernel_of::<tuned::$name, { tuned::$name::BLOCKS }>(backend);
            })*
            None
        }
    };
}

impl RuntimeField {
    /// On Barrett's reduction, whatever the polynomial.
    pub fn new(polynomial: &Polynomial, backend: Backend) -> Self {
        Self { polynomial: *polynomial, kernel: Arc::new(Barrett::new(polynomial, backend)) }
    }

    /// On the polynomial's own kernel, if it is one of `other_named_polynomials` or `dstu_polynomials`.
    #[cfg(not(imported_kernel))]
    pub fn with_named_kernel(polynomial: &Polynomial, backend: Backend) -> Self {
        let kernel = other_named_polynomials!(search)(polynomial, backend);
        let kernel = kernel.or_else(|| {
            cfg!(feature = "dstu4145").then(|| dstu_polynomials!(search)(polynomial, backend))?
        });
        Self::on(kernel, polynomial, backend)
    }

    /// On the imported kernel, if that is the polynomial's and as wide as one of DSTU 4145.
    #[cfg(imported_kernel)]
    pub fn with_named_kernel(polynomial: &Polynomial, backend: Backend) -> Self {
        macro_rules! of_width {
            ($blocks:literal) => {
                super::wasm::Imported::<$blocks>::field(polynomial)
                    .map(|field| Arc::new(field) as Arc<dyn Kernel>)
            };
        }
        let kernel = of_width!(2).or_else(|| of_width!(3)).or_else(|| of_width!(4));
        Self::on(kernel, polynomial, backend)
    }

    fn on(kernel: Option<Arc<dyn Kernel>>, polynomial: &Polynomial, backend: Backend) -> Self {
        match kernel {
            Some(kernel) => Self { polynomial: *polynomial, kernel },
            None => Self::new(polynomial, backend),
        }
    }
}

/// Each processor family has one kernel for a polynomial, on its plainest instructions.
#[cfg(not(imported_kernel))]
fn kernel_of<P: Tuned, const N: usize>(backend: Backend) -> Option<Arc<dyn Kernel>> {
    match backend {
        Backend::Portable => None,
        #[cfg(x86_64_simd)]
        Backend::Pclmul(_) | Backend::Vpclmul(_) | Backend::Vpclmul512(_) => {
            Some(Arc::new(super::clmul::Clmul::<_, P, N>::new(super::x86::Pclmul::detect()?)))
        }
        #[cfg(aarch64_simd)]
        Backend::Pmull(cpu) => Some(Arc::new(super::clmul::Clmul::<_, P, N>::new(cpu))),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Backend::Simd128 => Some(Arc::new(super::wasm::Simd::<P, N>::default())),
    }
}

/// The operations of a [`Field`] of one lane, with the width of its elements out of sight.
trait Kernel: Send + Sync {
    fn product(&self, a: &Roomy, b: &Roomy) -> Roomy;
    fn products(&self, a: [&Roomy; 2], b: [&Roomy; 2]) -> [Roomy; 2];
    fn shared_products(&self, a: &Roomy, b: [&Roomy; 2]) -> [Roomy; 2];
    fn product_sum(&self, a: [&Roomy; 2], b: [&Roomy; 2]) -> Roomy;
    fn power(&self, a: &Roomy, squarings: usize) -> Roomy;
    fn powers(&self, a: [&Roomy; 2], squarings: usize) -> [Roomy; 2];
    fn reduced(&self, a: &Roomy) -> Roomy;
}

impl<const N: usize, F: Field<Element = Poly<N>>> Kernel for F {
    fn product(&self, a: &Roomy, b: &Roomy) -> Roomy {
        widen(&self.mul(narrow(a), narrow(b)))
    }

    fn products(&self, a: [&Roomy; 2], b: [&Roomy; 2]) -> [Roomy; 2] {
        widen_both(&self.mul_pair(narrow_both(a), narrow_both(b)))
    }

    fn shared_products(&self, a: &Roomy, b: [&Roomy; 2]) -> [Roomy; 2] {
        widen_both(&self.mul_shared(narrow(a), narrow_both(b)))
    }

    fn product_sum(&self, a: [&Roomy; 2], b: [&Roomy; 2]) -> Roomy {
        widen(&self.sum_of_products(narrow_both(a), narrow_both(b)))
    }

    fn power(&self, a: &Roomy, squarings: usize) -> Roomy {
        widen(&self.square_times(narrow(a), squarings))
    }

    fn powers(&self, a: [&Roomy; 2], squarings: usize) -> [Roomy; 2] {
        widen_both(&self.square_pair_times(narrow_both(a), squarings))
    }

    fn reduced(&self, a: &Roomy) -> Roomy {
        widen(&self.canonical(narrow(a)))
    }
}

#[inline(always)]
fn narrow<const N: usize>(a: &Roomy) -> &Poly<N> {
    const { assert!(size_of::<Poly<N>>() <= size_of::<Roomy>()) };
    // SAFETY: a polynomial is an array of blocks, and these are its first N.
    unsafe { &*core::ptr::from_ref(a).cast() }
}

#[inline(always)]
fn narrow_both<const N: usize>([a, b]: [&Roomy; 2]) -> [&Poly<N>; 2] {
    [narrow(a), narrow(b)]
}

#[inline(always)]
fn widen<const N: usize>(a: &Poly<N>) -> Roomy {
    let mut roomy = Roomy::ZERO;
    unroll!(i < N => roomy.0[i] = a.0[i]);
    roomy
}

#[inline(always)]
fn widen_both<const N: usize>([a, b]: &[Poly<N>; 2]) -> [Roomy; 2] {
    [widen(a), widen(b)]
}

impl Tuning<Roomy> for RuntimeField {}

impl Field for RuntimeField {
    type Element = Roomy;

    #[inline(always)]
    fn polynomial(&self) -> &Polynomial {
        &self.polynomial
    }

    #[inline(always)]
    fn mul(&self, a: &Roomy, b: &Roomy) -> Roomy {
        self.kernel.product(a, b)
    }

    #[inline(always)]
    fn mul_pair(&self, a: [&Roomy; 2], b: [&Roomy; 2]) -> [Roomy; 2] {
        self.kernel.products(a, b)
    }

    #[inline(always)]
    fn mul_shared(&self, a: &Roomy, b: [&Roomy; 2]) -> [Roomy; 2] {
        self.kernel.shared_products(a, b)
    }

    #[inline(always)]
    fn sum_of_products(&self, a: [&Roomy; 2], b: [&Roomy; 2]) -> Roomy {
        self.kernel.product_sum(a, b)
    }

    #[inline(always)]
    fn square_times(&self, a: &Roomy, times: usize) -> Roomy {
        self.kernel.power(a, times)
    }

    #[inline(always)]
    fn square_pair_times(&self, a: [&Roomy; 2], times: usize) -> [Roomy; 2] {
        self.kernel.powers(a, times)
    }

    #[inline(always)]
    fn canonical(&self, a: &Roomy) -> Roomy {
        self.kernel.reduced(a)
    }
}
