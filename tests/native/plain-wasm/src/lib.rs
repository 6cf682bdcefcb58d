//! The crate's functions on secrets, through its public interface. `traced.c` has the same exports, for C's.
#![cfg(target_arch = "wasm32")]

use binary_curves::{
    Curve, Error, Hash, KeyFile, Point, PointFormat, PublicKey, Scalar, SecretKey,
    diffie_hellman_batch, dstu4145,
};
use std::ffi::CStr;
use std::hint::black_box;

#[derive(Clone, Copy)]
#[repr(C)]
struct Input {
    curve_name: [u8; 32],
    /// Padded with zeros in front.
    key: [u8; 128],
    /// Compressed.
    peer: [u8; 80],
    message: [u8; 8],
}

static mut INPUT: Input = Input { curve_name: [0; _], key: [0; _], peer: [0; _], message: [0; _] };

#[unsafe(no_mangle)]
extern "C" fn input() -> *mut Input {
    &raw mut INPUT
}

/// Each export returns 0 on success.
macro_rules! operations {
    ($key:ident, $peer:ident, $message:ident; $($name:ident => $call:expr,)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> u32 {
            // SAFETY: there is one thread, and the host writes only between calls.
            let input = unsafe { INPUT };
            let run = || {
                let name = CStr::from_bytes_until_nul(&input.curve_name).unwrap().to_str().unwrap();
                let curve = Curve::by_name(name).or_else(|_| dstu4145::curve_by_name(name))?;
                let peer = &input.peer[..curve.public_key_length(PointFormat::Compressed)];
                let inputs = (SecretKey::from_bytes(curve, &input.key)?, PublicKey::from_bytes(curve, peer)?);
                #[allow(unused_variables)]
                let (($key, $peer), $message) = (&inputs, &input.message);
                black_box(&$call);
                Ok::<(), Error>(())
            };
            run().is_err().into()
        }
    )*};
}

operations! { key, peer, message;
    run_public_key => key.public_key().to_bytes(PointFormat::Hybrid),
    run_diffie_hellman => {
        let (plain, cofactor) = (key.diffie_hellman(peer)?, key.diffie_hellman_cofactor(peer)?);
        plain.eq(black_box(&plain)).then_some(cofactor)
    },
    run_prepared => key.diffie_hellman_prepared(&peer.prepare())?,
    run_batch => diffie_hellman_batch(&[(key, peer); 2])?,
    run_sign => key.sign(Hash::Sha256, message),
    run_dstu_sign => {
        let key = dstu4145::SecretKey::from_bytes(key.curve(), &key.to_bytes())?;
        (key.public_key(), key.sign_prehashed(dstu4145::Hash::Gost34311, &[7; 32], message)?)
    },
    run_points => {
        let point = Point::multiply_generator(key.as_scalar());
        let product = point.multiply(key.as_scalar())?;
        let read = Point::from_bytes(key.curve(), &product.to_bytes(PointFormat::Compressed))?;
        (read.eq(&product), read.subtract(&point)?.double())
    },
    run_scalars => {
        let k = Scalar::reduce(key.curve(), &key.to_bytes().repeat(3));
        (k.multiply(&key.as_scalar().invert()?)?.add(&k.negate())?.to_bytes(), k.eq(black_box(&k)))
    },
    run_key_file => {
        // SEC 1 without the public key, whose validation takes variable time.
        let length = key.curve().secret_key_length() as u8;
        let file = [&[0x30, length + 5, 2, 1, 1, 4, length], &*key.to_bytes()].concat();
        (KeyFile::parse(&file)?.secret_key(key.curve())?, key.to_pkcs8_pem()?)
    },
}
