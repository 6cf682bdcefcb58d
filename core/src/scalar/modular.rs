use super::{Modular, from_uint, to_uint};
use crate::low::Integer;
use crypto_bigint::Uint;
use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};

pub struct Montgomery<const LIMBS: usize> {
    modulus: FixedMontyParams<LIMBS>,
}

impl<const LIMBS: usize> Montgomery<LIMBS> {
    pub fn new(n: &Integer) -> Self {
        let n = to_uint::<LIMBS>(n).to_odd().into_option().expect("n is odd");
        Self { modulus: FixedMontyParams::new_vartime(n) }
    }

    /// a·b/R mod n, where R is 2 to the width. One of the two must be below n.
    #[inline(never)]
    fn montgomery_product(&self, a: &Uint<LIMBS>, b: &Uint<LIMBS>) -> Uint<LIMBS> {
        let form = |value: &Uint<LIMBS>| FixedMontyForm::from_montgomery(*value, &self.modulus);
        form(a).mul(&form(b)).to_montgomery()
    }

    fn times_r(&self, a: &Uint<LIMBS>) -> Uint<LIMBS> {
        self.montgomery_product(a, self.modulus.r2())
    }
}

impl<const LIMBS: usize> Modular for Montgomery<LIMBS> {
    fn reduce(&self, bytes: &[u8]) -> Integer {
        let chunks =
            bytes.rchunks(Uint::<LIMBS>::BYTES).rev().map(|chunk| {
                from_uint(&self.montgomery_product(
                    &to_uint(&Integer::from_be_bytes(chunk)),
                    self.modulus.one(),
                ))
            });
        chunks
            .reduce(|sum, chunk| self.add(&from_uint(&self.times_r(&to_uint(&sum))), &chunk))
            .unwrap_or_default()
    }

    #[inline(never)]
    fn add(&self, a: &Integer, b: &Integer) -> Integer {
        from_uint(&to_uint::<LIMBS>(a).add_mod(&to_uint(b), self.modulus.modulus().as_nz_ref()))
    }

    fn negate(&self, a: &Integer) -> Integer {
        from_uint(&to_uint::<LIMBS>(a).neg_mod(self.modulus.modulus().as_nz_ref()))
    }

    fn mul(&self, a: &Integer, b: &Integer) -> Integer {
        from_uint(&self.montgomery_product(&self.times_r(&to_uint(a)), &to_uint(b)))
    }
}
