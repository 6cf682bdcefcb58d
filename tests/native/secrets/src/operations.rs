//! Every function that takes a secret.

use crate::containers::{self, fail_to_open, write_and_open};
use crate::inputs::Inputs;
use crate::processor::copy_dead_stack;
use binary_curves::internals::backend::{Backend, RuntimeField};
use binary_curves::internals::split;
use binary_curves::pkcs8::EncodePrivateKey;
use binary_curves::{
    Curve, Hash, KeyFile, Point, PointFormat, Scalar, SecretKey, diffie_hellman_batch, dstu4145,
};
use binary_curves_c as _;
use binary_curves_lab::{Algorithm, Choice, Lab};
use std::ffi::c_int;
use std::hint::black_box;

pub struct Operation {
    pub name: &'static str,
    /// Fills the slice with the stack as the call left it. The result is the caller's, and lies above that.
    pub run: fn(&Inputs<'_>, &mut [u8]),
}

macro_rules! operations {
    ($inputs:ident; $($name:literal => $call:expr,)*) => {
        &[$(Operation {
            name: $name,
            run: |$inputs, stack| {
                let result = $call;
                copy_dead_stack(stack);
                black_box(&result);
            },
        },)*]
    };
}

pub const CONSTANT_TIME: &[Operation] = operations! { it;
    "SecretKey::from_bytes" => SecretKey::from_bytes(it.curve, &it.key_bytes),
    "SecretKey::to_bytes" => it.key.to_bytes(),
    "SecretKey::public_key" => it.key.public_key(),
    "SecretKey::to_pkcs8_der" => it.key.to_pkcs8_der(),
    "SecretKey::to_sec1_pem" => it.key.to_sec1_pem(),
    "KeyFile::parse" => KeyFile::parse(&it.file_bytes).is_ok(),
    "read_entries" => binary_curves::read_entries(&it.file_bytes).is_ok(),
    "KeyFile::secret_key" => it.file.secret_key(it.curve),
    "KeyFile::public_key" => it.file.public_key(it.curve),
    "diffie_hellman" => it.key.diffie_hellman(&it.peer),
    "diffie_hellman_cofactor" => it.key.diffie_hellman_cofactor(&it.peer),
    "diffie_hellman_prepared" => it.key.diffie_hellman_prepared(&it.prepared_peer),
    "diffie_hellman_batch" => diffie_hellman_batch(&[(&it.key, &it.peer); 3]),
    "split::prepare" => split::prepare(&it.key, &it.peer_bytes),
    "split::run, low" => split::run(it.curve, &it.jobs[0]),
    "split::run, high" => split::run(it.curve, &it.jobs[1]),
    "split::combine" => split::combine(it.curve, [&it.halves[0], &it.halves[1]]),
    "sign" => it.key.sign(Hash::Sha256, b"message"),
    "sign_prehashed" => it.key.sign_prehashed(Hash::Sha512, &[7; 64], &it.point_bytes),
    "dstu4145::SecretKey::from_bytes" => dstu4145::SecretKey::from_bytes(it.curve, &it.key_bytes),
    "dstu4145::SecretKey::public_key" => it.dstu_key.public_key(),
    "dstu4145::SecretKey::sign" => it.dstu_key.sign(dstu4145::Hash::Gost34311, b"message"),
    "dstu4145::KeyFile::parse" => assert!(dstu4145::KeyFile::parse(&it.dstu_file_bytes).is_ok()),
    "Point::multiply" => it.point.multiply(it.key.as_scalar()),
    "Point::multiply_generator" => Point::multiply_generator(it.key.as_scalar()),
    "Point::add" => it.point.add(&it.point),
    "Point::subtract" => it.point.subtract(&it.point),
    "Point::double" => it.point.double(),
    "Point::negate" => it.point.negate(),
    "Point::eq" => it.point.eq(black_box(&it.point)),
    "Point::to_bytes" => it.point.to_bytes(PointFormat::Hybrid),
    "Point::from_bytes" => Point::from_bytes(it.curve, &it.point_bytes),
    "Scalar::reduce" => Scalar::reduce(it.curve, &it.point_bytes),
    "Scalar::add" => it.key.as_scalar().add(it.key.as_scalar()),
    "Scalar::multiply" => it.key.as_scalar().multiply(it.key.as_scalar()),
    "Scalar::negate" => it.key.as_scalar().negate(),
    "Scalar::invert" => it.key.as_scalar().invert(),
    "Scalar::eq" => it.key.as_scalar().eq(black_box(it.key.as_scalar())),
    "Scalar - Scalar" => it.key.as_scalar() - black_box(it.key.as_scalar()),
    "Point * Scalar" => &it.point * it.key.as_scalar(),
    "SharedSecret::eq" => it.shared.eq(black_box(&it.shared)),
    "EncodePrivateKey" => EncodePrivateKey::to_pkcs8_der(&it.key),
    "bc_get_public_key" => from_c(it, |key, n, out| {
        // SAFETY: each pointer comes with its length.
        unsafe { bc_get_public_key(it.named, key, n, 0, out, OUTPUT_BYTES) }
    }),
    "bc_compute_secret" => from_c(it, |key, n, out| {
        let peer = &it.peer_bytes;
        // SAFETY: each pointer comes with its length.
        unsafe { bc_compute_secret(it.named, key, n, peer.as_ptr(), peer.len(), out, OUTPUT_BYTES) }
    }),
    "bc_sign" => from_c(it, |key, n, out| {
        // SAFETY: each pointer comes with its length.
        unsafe { bc_sign(it.named, key, n, 256, b"message".as_ptr(), 7, out, OUTPUT_BYTES) }
    }),
};

/// Memcheck cannot judge these: to it all of a plaintext is secret, also the padding and the layout that are parsed.
pub const ONLY_WIPED: &[Operation] = operations! { it;
    "decrypting PKCS#8" => write_and_open(&it.key_bytes, containers::pkcs8),
    "decrypting legacy PEM" => write_and_open(&it.key_bytes, containers::legacy_pem),
    "decrypting plain PEM" => write_and_open(&it.key_bytes, containers::plain_pem),
    "decrypting PKCS#12" => write_and_open(&it.key_bytes, containers::pkcs12),
    "trying scrypt and GOST 28147" => fail_to_open(&it.key_bytes, containers::scrypt_and_gost()),
    "trying Key-6.dat" => fail_to_open(&it.key_bytes, containers::iit()),
    "trying JKS" => fail_to_open(&it.key_bytes, containers::jks()),
};

pub const CONTROL: &[Operation] = operations! { it;
    "the lab's double-and-add" => double_and_add_vartime(it),
};

#[inline(never)]
fn double_and_add_vartime(it: &Inputs<'_>) -> bool {
    let parameters = it.curve.parameters();
    let lab = Lab::over(RuntimeField::new(&parameters.polynomial, Backend::fastest()), parameters);
    let plan = lab.plan(&Choice::new(Algorithm::DoubleAndAdd)).ok().unwrap();
    lab.multiply_vartime(&plan, it.key.as_scalar().words(), it.peer.affine()).is_some()
}

const OUTPUT_BYTES: usize = 160;

#[inline(always)]
fn from_c(
    it: &Inputs<'_>,
    call: impl Fn(*const u8, usize, *mut u8) -> c_int,
) -> [u8; OUTPUT_BYTES] {
    let mut out = [0; OUTPUT_BYTES];
    // C has the named curves alone, and knows them by address.
    if Curve::all().as_ptr_range().contains(&&raw const *it.named) {
        assert_eq!(call(it.key_bytes.as_ptr(), it.key_bytes.len(), out.as_mut_ptr()), 0);
    }
    out
}

#[expect(improper_ctypes, reason = "C sees a curve as an opaque pointer")]
#[rustfmt::skip]
unsafe extern "C" {
    fn bc_get_public_key(curve: &Curve, key: *const u8, _: usize, format: c_int, out: *mut u8, _: usize) -> c_int;
    fn bc_compute_secret(
        curve: &Curve, key: *const u8, _: usize, peer: *const u8, _: usize, out: *mut u8, _: usize,
    ) -> c_int;
    fn bc_sign(
        curve: &Curve, key: *const u8, _: usize, hash: c_int, message: *const u8, _: usize, out: *mut u8, _: usize,
    ) -> c_int;
}
