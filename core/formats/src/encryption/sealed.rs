//! What every container is read into, before any key is derived.

use super::ciphers::Decryptor;
use super::derivation::{Derivation, Method, Passphrase, Purpose};
use crate::error::{Error, Result, require};
use crate::secret::{Buffer, buffer, wiping_stack};
use crate::structure::Structure;
use alloc::boxed::Box;
use alloc::string::String;

pub enum Part {
    Plain(Structure),
    /// A secret key, and its name.
    Key(Sealed, Option<String>),
    /// PKCS#12's bags, which are more parts.
    Safe(Sealed),
    /// It covers the parts that follow, and opens to nothing.
    Mac(Sealed),
}

type Attempt = dyn Fn(Passphrase<'_>) -> Option<Buffer>;

/// All that it takes to open something but the passphrase.
pub struct Sealed {
    pub attempt: Box<Attempt>,
    /// Of one attempt.
    pub iterations: u64,
    /// Whether a passphrase's other spelling gives another key.
    pub is_pkcs12: bool,
}

impl Sealed {
    /// With no `iv`, that is derived too: apart by PKCS#12, and right after the key by PBES1.
    pub fn new(
        cipher: Decryptor,
        iv: Option<Buffer>,
        kdf: Derivation,
        data: Buffer,
    ) -> Result<Self> {
        let Decryptor { key_bytes, iv_bytes, block_bytes, run } = cipher;
        let is_whole = !data.is_empty() && data.len().is_multiple_of(block_bytes);
        require(iv.as_ref().is_none_or(|iv| iv.len() == iv_bytes), Error::KeyFileMalformed)?;
        require(is_whole, Error::KeyFileTruncated)?;
        let is_pkcs12 = kdf.method == Method::Pkcs12;
        let [first, second] = match iv {
            Some(_) => [key_bytes, 0],
            None if is_pkcs12 => [key_bytes, iv_bytes],
            None => [key_bytes + iv_bytes, 0],
        };
        let iterations = kdf.cost(&[first, second])?;
        let attempt = Box::new(move |passphrase: Passphrase<'_>| {
            let (derived, mut plain) = (kdf.derive(passphrase, Purpose::Key, first), data.clone());
            let iv = match &iv {
                None if is_pkcs12 => &kdf.derive(passphrase, Purpose::Iv, second),
                iv => iv.as_deref().map_or(&derived[key_bytes..], |iv| iv),
            };
            let length = run(&derived[..key_bytes], iv, &mut plain)?;
            Some(buffer(&plain[..length]))
        });
        Ok(Self { attempt, iterations, is_pkcs12 })
    }

    pub fn cost(&self, passphrase: &[u8]) -> u64 {
        self.iterations.saturating_mul(self.spellings(passphrase).count() as u64)
    }

    /// Most ciphers are not authenticated, and give nonsense for a wrong passphrase. `is_sound` must refuse that.
    pub fn open(&self, passphrase: &[u8], is_sound: &dyn Fn(&[u8]) -> bool) -> Option<Buffer> {
        let attempt = |spelling| wiping_stack(&|| (self.attempt)(spelling));
        self.spellings(passphrase).filter_map(attempt).find(|plain| is_sound(plain))
    }

    fn spellings<'a>(&self, bytes: &'a [u8]) -> impl Iterator<Item = Passphrase<'a>> {
        let has_other = self.is_pkcs12 && (bytes.is_empty() || !bytes.is_ascii());
        let both = [false, true].map(|is_other_spelling| Passphrase { bytes, is_other_spelling });
        both.into_iter().take(1 + usize::from(has_other))
    }
}
