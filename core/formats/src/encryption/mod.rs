//! Files under a passphrase. Each container is read into `sealed` parts and priced, and only then are they opened.

mod ciphers;
mod derivation;
mod gost;
mod hashes;
mod jks;
mod legacy_pem;
mod pkcs12;
mod protection;
mod scheme;
mod sealed;

pub use ciphers::{AES_128, AES_192, AES_256, Cipher, TRIPLE_DES};
pub use protection::{DEFAULT_ITERATIONS, ENCRYPTED_LABEL, Protection};

use crate::ber::{Element, Identified, SEQUENCE};
use crate::choice::without_issuers;
use crate::entry::Listing;
use crate::error::{Error, Result, require};
use crate::secret::{Buffer, are_equal};
use crate::structure::{Kind, Structure, structures};
use alloc::vec::Vec;
use sealed::Part;

/// For all the derivations of one file. Tools write from 2,048 to about two million.
const MAX_ITERATIONS: u64 = 10_000_000;

/// All that the file holds, given the passphrases of the file and of its keys, which in a store may differ.
pub fn list(file: &[u8], passphrases: [&[u8]; 2]) -> Result<Listing> {
    Listing::of(open(structures(file)?, passphrases)?)
}

/// The file's structures in plain DER, one after another. Of a key store they are its keys or, if it has none, its
/// certificates, leaf first.
pub fn decrypt(file: &[u8], passphrase: &[u8]) -> Result<Buffer> {
    let sealed = structures(file)?;
    let is_store = matches!(sealed[..], [Structure { kind: Kind::Pkcs12 | Kind::Jks, .. }]);
    let mut plain = open(sealed, [passphrase; 2])?;
    let join = |pieces: Vec<&[u8]>| Ok(Buffer::new(pieces.concat()));
    if is_store && !plain.iter().any(|it| it.kind.is_secret_key()) {
        let entries = Listing::of(plain)?.entries;
        let leaf = *without_issuers(&entries, false)?.first().ok_or(Error::KeyFileNoKey)?;
        let others = entries.iter().filter(|it| it.der != leaf.der);
        return join([leaf].into_iter().chain(others).map(|it| &it.der[..]).collect());
    }
    plain.retain(|it| !is_store || it.kind.is_secret_key());
    join(plain.iter().map(|it| &it.der[..]).collect())
}

fn open(file: Vec<Structure>, passphrases: [&[u8]; 2]) -> Result<Vec<Structure>> {
    let mut parts = Vec::new();
    for structure in file {
        let element = Element::read(&structure.der);
        match structure.kind {
            Kind::Pkcs12 => pkcs12::read(element?, &mut parts)?,
            Kind::Jks => jks::read(&structure.der, &mut parts)?,
            Kind::LegacyPem => parts.push(Part::Key(legacy_pem::read(&structure.der)?, None)),
            Kind::EncryptedPkcs8 => parts.push(Part::Key(scheme::read_key(element?)?, None)),
            _ => parts.push(Part::Plain(structure)),
        }
    }
    let mut opener = Opener { passphrases, spent: 0, bad_key: Error::WrongPassphrase };
    opener.open(parts)
}

struct Opener<'a> {
    passphrases: [&'a [u8]; 2],
    /// In iterations.
    spent: u64,
    /// Once a MAC has confirmed the first passphrase, only the second can be wrong.
    bad_key: Error,
}

impl Opener<'_> {
    fn open(&mut self, parts: Vec<Part>) -> Result<Vec<Structure>> {
        let [passphrase, key_passphrase] = self.passphrases;
        // A store may hold keys under its own passphrase beside those under the other.
        let for_keys = [key_passphrase, passphrase];
        let for_keys = &for_keys[..if are_equal(key_passphrase, passphrase) { 1 } else { 2 }];
        for part in &parts {
            self.spent = self.spent.saturating_add(match part {
                Part::Plain(_) => 0,
                Part::Key(key, _) => {
                    for_keys.iter().map(|it| key.cost(it)).fold(0, u64::saturating_add)
                }
                Part::Mac(sealed) | Part::Safe(sealed) => sealed.cost(passphrase),
            });
        }
        require(self.spent <= MAX_ITERATIONS, Error::KeyFileTooManyIterations)?;
        let mut plain = Vec::new();
        for part in parts {
            match part {
                Part::Plain(structure) => plain.push(structure),
                Part::Mac(mac) => {
                    mac.open(passphrase, &|_| true).ok_or(Error::WrongPassphrase)?;
                    self.bad_key = Error::WrongKeyPassphrase;
                }
                Part::Key(key, name) => {
                    let der = for_keys.iter().find_map(|it| key.open(it, &is_key));
                    plain.push(Structure::from_der(&der.ok_or(self.bad_key)?, name)?);
                }
                Part::Safe(safe) => {
                    let bags = safe.open(passphrase, &is_safe).ok_or(Error::WrongPassphrase)?;
                    plain.extend(self.open(pkcs12::read_bags(Element::read(&bags)?, 0)?)?);
                }
            }
        }
        Ok(plain)
    }
}

/// A stream cipher has no padding to check, and one wrong passphrase in 256 passes CBC's. This leaves a chance below 2⁻⁴⁰.
fn is_key(plain: &[u8]) -> bool {
    Element::read(plain).and_then(Kind::of).is_ok_and(Kind::is_secret_key)
}

fn is_safe(plain: &[u8]) -> bool {
    let is_bag = |bag: Result<_>| bag.and_then(Identified::read).is_ok();
    Element::read(plain).is_ok_and(|safe| safe.tag == SEQUENCE && safe.items().all(is_bag))
}
