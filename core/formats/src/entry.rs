//! Lists every key and certificate of a file.

use crate::ber::{Element, Identified, SEQUENCE, context, tagged};
use crate::certificate::{Certificate, comparable_name};
use crate::error::{Error, Result};
use crate::key::split_iit_keys;
use crate::secret::Buffer;
use crate::structure::{Kind, Structure, push_within_limit, structures};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// What an [`Entry`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryType {
    SecretKey,
    PublicKey,
    Certificate,
    Request,
}

/// A key or a certificate of any algorithm. It is wiped when dropped, and `Debug` does not show its DER.
pub struct Entry {
    pub kind: EntryType,
    /// A PKCS#12 friendly name, or a keystore's alias.
    pub name: Option<String>,
    /// Not encrypted. It is a file of its own, for `KeyFile::parse`.
    pub der: Buffer,
    pub(crate) place: Place,
}

impl fmt::Debug for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Entry {{ kind: {:?}, name: {:?}, .. }}", self.kind, self.name)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// It is a structure of its own, so other software sees it, and takes the first.
    Alone,
    /// In PKCS#7 with no signer, which has no order.
    Bundle,
    /// The certificate that a signed document names as its signer's.
    Signer,
    /// It only comes with the file's key, as a signed document's other certificates and IIT's second key do.
    Aside,
}

#[derive(Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// Curves' OIDs or explicit parameters that stand alone.
    pub curves: Vec<Buffer>,
    /// Its PKCS#7 structures, whole.
    documents: Vec<Buffer>,
    /// How the file is encrypted, if any of it is. That part is not among the entries.
    pub(crate) lock: Option<Error>,
    /// Of its signed documents.
    pub(crate) signers: usize,
}

impl Listing {
    pub fn read(file: &[u8]) -> Result<Self> {
        Self::of(structures(file)?)
    }

    pub(crate) fn of(structures: Vec<Structure>) -> Result<Self> {
        let mut listing = Self::default();
        structures.into_iter().try_for_each(|it| listing.add(it, Place::Alone))?;
        Ok(listing)
    }

    /// All the entries, or the reason why some are hidden.
    pub fn into_entries(self) -> Result<Vec<Entry>> {
        self.lock.map_or(Ok(self.entries), Err)
    }

    /// All but the secret keys, each with its PEM label. PKCS#7 stays whole, as its certificates have no order.
    pub fn public_parts(&self) -> Result<Vec<(&'static str, &[u8])>> {
        let alone = self.entries.iter().filter(|it| it.place == Place::Alone);
        let labels = [None, Some("PUBLIC KEY"), Some("CERTIFICATE"), Some("CERTIFICATE REQUEST")];
        let parts = alone.filter_map(|it| Some((labels[it.kind as usize]?, &it.der[..])));
        let documents = self.documents.iter().map(|it| ("PKCS7", &it[..]));
        self.lock.map_or(Ok(parts.chain(documents).collect()), Err)
    }

    fn add(&mut self, Structure { kind, der, name }: Structure, place: Place) -> Result<()> {
        if kind == Kind::Pkcs8
            && let Some([first, second]) = split_iit_keys(&der)?
        {
            self.add(Structure { kind, der: first, name: name.clone() }, place)?;
            return self.add(Structure { kind, der: second, name }, Place::Aside);
        }
        let kind = match kind {
            _ if kind.is_secret_key() => EntryType::SecretKey,
            Kind::Spki | Kind::RsaPublicKey => EntryType::PublicKey,
            Kind::Signed => match Certificate::read_if_one(&der)? {
                Some(Certificate { serial: None, .. }) => EntryType::Request,
                Some(_) => EntryType::Certificate,
                None => return Ok(()),
            },
            _ => return self.add_other(kind, der),
        };
        push_within_limit(&mut self.entries, Entry { kind, name, der, place })
    }

    fn add_other(&mut self, kind: Kind, der: Buffer) -> Result<()> {
        match kind {
            Kind::Pkcs7 => {
                self.add_signed_data(Element::read(&der)?)?;
                self.documents.push(der);
            }
            Kind::CurveParameters => self.curves.push(der),
            Kind::Pkcs12 => self.lock = Some(Error::KeyFilePkcs12),
            Kind::Other => {}
            _ => self.lock = Some(Error::KeyFileEncrypted),
        }
        Ok(())
    }

    /// RFC 5652 §5.1.
    fn add_signed_data(&mut self, content_info: Element<'_>) -> Result<()> {
        let ([_, _, _], rest) = Identified::read(content_info)?.required()?.inside(0)?.split()?;
        let mut signer = None;
        for info in rest.last().ok_or(Error::KeyFileMalformed)?.items() {
            let [_version, identifier] = info?.fields()?;
            let (issuer, number) = match identifier.fields() {
                Ok([issuer, serial]) => (Some(comparable_name(issuer)), serial),
                Err(_) => (None, identifier),
            };
            signer = Some(move |it: Certificate<'_>| it.is_named_by(&issuer, number.value));
            self.signers += 1;
        }
        for item in tagged(&rest, context(0)).into_iter().flat_map(Element::items) {
            // Other tags are other kinds of certificate, which hold no key.
            let Element { tag: SEQUENCE, encoded: der, .. } = item? else { continue };
            let place = match &signer {
                None => Place::Bundle,
                Some(is_signer) if is_signer(Certificate::read(der)?) => Place::Signer,
                Some(_) => Place::Aside,
            };
            self.add(Structure::from_der(der, None)?, place)?;
        }
        Ok(())
    }
}
