//! RustCrypto's ciphers, as values that a file can choose. CBC has PKCS#7's padding.

use crate::secret::Buffer;
use aes_gcm::{AeadInOut, AesGcm};
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::consts::{U12, U16};
use cbc::cipher::typenum::Unsigned;
use cbc::cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    KeyInit, KeyIvInit, StreamCipher,
};
use der::asn1::ObjectIdentifier as Oid;

/// Works in place, and gives the plaintext's length, or `None` for bad padding or a bad tag.
type Decrypt = fn(key: &[u8], iv: &[u8], data: &mut [u8]) -> Option<usize>;
/// Works in place, on `length` bytes and room for their padding.
type Encrypt = fn(key: &[u8], iv: &[u8], data: &mut [u8], length: usize) -> Option<()>;

/// A cipher that is read.
#[derive(Clone, Copy)]
pub struct Decryptor {
    pub key_bytes: usize,
    pub iv_bytes: usize,
    /// The length of a ciphertext is a multiple of this.
    pub block_bytes: usize,
    pub run: Decrypt,
}

/// A cipher that PBES2 and legacy PEM can name, and that can be written.
pub struct Cipher {
    pub(super) name: &'static str,
    pub(super) oid: Oid,
    pub(super) decryptor: Decryptor,
    encrypt: Encrypt,
}

pub const AES_128: Cipher = cbc::<aes::Aes128>("AES-128-CBC", "2.16.840.1.101.3.4.1.2", 16);
pub const AES_192: Cipher = cbc::<aes::Aes192>("AES-192-CBC", "2.16.840.1.101.3.4.1.22", 24);
pub const AES_256: Cipher = cbc::<aes::Aes256>("AES-256-CBC", "2.16.840.1.101.3.4.1.42", 32);
pub const TRIPLE_DES: Cipher = cbc::<des::TdesEde3>("DES-EDE3-CBC", "1.2.840.113549.3.7", 24);
pub const DES: Cipher = cbc::<des::Des>("DES-CBC", "1.3.14.3.2.7", 8);
pub static NAMED: [Cipher; 5] = [AES_128, AES_192, AES_256, TRIPLE_DES, DES];

/// RFC 5084, with a nonce of 12 bytes and a tag of 16.
pub static AES_GCM: [(Oid, Decryptor); 3] = [
    (Oid::new_unwrap("2.16.840.1.101.3.4.1.6"), gcm::<aes::Aes128>(16)),
    (Oid::new_unwrap("2.16.840.1.101.3.4.1.26"), gcm::<aes::Aes192>(24)),
    (Oid::new_unwrap("2.16.840.1.101.3.4.1.46"), gcm::<aes::Aes256>(32)),
];

const fn gcm<C: BlockCipherEncrypt<BlockSize = U16> + KeyInit>(key_bytes: usize) -> Decryptor {
    let run: Decrypt = |key, nonce, data| {
        let (text, tag) = data.split_last_chunk_mut::<16>()?;
        let mode = AesGcm::<C, U12>::new_from_slice(key).ok()?;
        mode.decrypt_inout_detached(nonce.try_into().ok()?, &[], text.into(), &(*tag).into())
            .ok()?;
        Some(data.len() - 16)
    };
    Decryptor { key_bytes, iv_bytes: 12, block_bytes: 1, run }
}

pub const fn rc4(key_bytes: usize) -> Decryptor {
    let run: Decrypt = |key, _, data| {
        rc4::Rc4::new_from_slice(key).ok()?.apply_keystream(data);
        Some(data.len())
    };
    Decryptor { key_bytes, iv_bytes: 0, block_bytes: 1, run }
}

/// In RC2, every bit of the key is effective.
pub const fn cbc_decryptor<C: BlockCipherDecrypt + KeyInit>(key_bytes: usize) -> Decryptor {
    let run: Decrypt = |key, iv, data| {
        let mode = cbc::Decryptor::inner_iv_slice_init(C::new_from_slice(key).ok()?, iv).ok()?;
        mode.decrypt_padded::<Pkcs7>(data).ok().map(<[u8]>::len)
    };
    Decryptor { key_bytes, iv_bytes: C::BlockSize::USIZE, block_bytes: C::BlockSize::USIZE, run }
}

const fn cbc<C: BlockCipherDecrypt + BlockCipherEncrypt + KeyInit>(
    name: &'static str,
    oid: &str,
    key_bytes: usize,
) -> Cipher {
    let encrypt: Encrypt = |key, iv, data, length| {
        let mode = cbc::Encryptor::<C>::new_from_slices(key, iv).ok()?;
        mode.encrypt_padded::<Pkcs7>(data, length).ok().map(drop)
    };
    Cipher { name, oid: Oid::new_unwrap(oid), decryptor: cbc_decryptor::<C>(key_bytes), encrypt }
}

impl Cipher {
    pub(super) fn encrypt(&self, key: &[u8], iv: &[u8], plain: &[u8]) -> Buffer {
        let mut data = Buffer::new(alloc::vec![0; (plain.len() + 1).next_multiple_of(iv.len())]);
        data[..plain.len()].copy_from_slice(plain);
        (self.encrypt)(key, iv, &mut data, plain.len()).expect("the lengths are this cipher's");
        data
    }
}
