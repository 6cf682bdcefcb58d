//! Lets tests/wasm/kernel.test.js call the field kernels directly. It is not shipped.
#![cfg(target_arch = "wasm32")]
#![no_std]

mod probe {
    use binary_curves::internals::Words;
    use binary_curves::internals::backend::{Backend, FieldUser, RuntimeField, with_field};
    use binary_curves::internals::field::Invert;
    use binary_curves::internals::low::{Element, Field, Polynomial};
    use binary_curves_wasm::operations::{Call, Failure, Result};

    /// Reads a polynomial and a, b, c, d. Writes ab; ab, cd; ab, ac; ab + cd; a squared `times`
    /// times; b and c likewise; 1/a.
    pub fn arithmetic(call: &mut Call, is_plain: u32, times: u32) -> Result {
        let polynomial = read_polynomial(call)?;
        let user = Arithmetic(call, times as usize);
        match is_plain {
            0 => with_field(&polynomial, Backend::Simd128, user),
            _ => user.with(RuntimeField::new(&polynomial, Backend::Simd128)),
        }
    }

    /// Reads the kernel's polynomial, 32 elements and 16 indices. Writes the elements that they pick.
    pub fn gather(call: &mut Call) -> Result {
        with_field(&read_polynomial(call)?, Backend::Simd128, Gather(call))
    }

    struct Arithmetic<'a, 'b>(&'a mut Call<'b>, usize);

    impl FieldUser for Arithmetic<'_, '_> {
        type Output = Result;

        fn with<F: Field>(self, field: F) -> Result {
            let Self(call, times) = self;
            let [a, b, c, d] = &read_elements(call)?;
            write_elements(call, &field, &[field.mul(a, b)])?;
            write_elements(call, &field, &field.mul_pair([a, c], [b, d]))?;
            write_elements(call, &field, &field.mul_shared(a, [b, c]))?;
            write_elements(call, &field, &[field.sum_of_products([a, c], [b, d])])?;
            write_elements(call, &field, &[field.square_times(a, times)])?;
            write_elements(call, &field, &field.square_pair_times([b, c], times))?;
            write_elements(call, &field, &[field.invert(a)])
        }
    }

    struct Gather<'a, 'b>(&'a mut Call<'b>);

    impl FieldUser for Gather<'_, '_> {
        type Output = Result;

        fn with<F: Field>(self, field: F) -> Result {
            let gather = F::GATHER.ok_or(Failure::MALFORMED_CALL)?;
            let mut groups: [[F::Element; 16]; 2] =
                [read_elements(self.0)?, read_elements(self.0)?];
            groups.iter_mut().for_each(gather.arrange);
            let mut found = [F::Element::one(); 16];
            (gather.look_up)(&groups, self.0.field()?, &mut found);
            write_elements(self.0, &field, &found)
        }
    }

    fn read_polynomial(call: &mut Call) -> Result<Polynomial> {
        Polynomial::new(Words::from_be_bytes(call.field()?)).ok_or(Failure::MALFORMED_CALL)
    }

    fn read_elements<E: Element, const COUNT: usize>(call: &mut Call) -> Result<[E; COUNT]> {
        let mut elements = [E::ZERO; COUNT];
        for element in &mut elements {
            *element = E::from_words(&Words::from_be_bytes(call.field()?));
        }
        Ok(elements)
    }

    fn write_elements<F: Field>(call: &mut Call, field: &F, elements: &[F::Element]) -> Result {
        elements.iter().try_for_each(|value| call.write_field(&field.words(value).to_be_bytes()))
    }
}

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn arithmetic(input_length: usize, is_plain: u32, times: u32) -> i32 {
    binary_curves_wasm::serve(input_length, &|call| probe::arithmetic(call, is_plain, times))
}

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn gather(input_length: usize) -> i32 {
    binary_curves_wasm::serve(input_length, &probe::gather)
}
