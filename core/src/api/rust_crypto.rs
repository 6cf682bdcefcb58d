//! The traits by which RustCrypto's crates take keys.

use super::{Hash, PreparedPublicKey, PublicKey, SecretKey, Signature};
use crate::error::Error;
use pkcs8::{Document, EncodePrivateKey, SecretDocument};
use signature::{Keypair, Signer, Verifier};
use spki::EncodePublicKey;

/// With SHA-256, on every curve. [`SecretKey::sign`] has the same name and takes any hash, so outside generic
/// code call this one as `try_sign`, which never fails.
impl<'c> Signer<Signature<'c>> for SecretKey<'c> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature<'c>> {
        Ok(self.sign(Hash::Sha256, message))
    }
}

/// With SHA-256, on every curve. The error's source is this crate's [`Error`].
impl Verifier<Signature<'_>> for PublicKey<'_> {
    fn verify(&self, message: &[u8], signature: &Signature<'_>) -> signature::Result<()> {
        PublicKey::verify(self, Hash::Sha256, message, signature)
            .map_err(signature::Error::from_source)
    }
}

/// As for [`PublicKey`].
impl Verifier<Signature<'_>> for PreparedPublicKey<'_> {
    fn verify(&self, message: &[u8], signature: &Signature<'_>) -> signature::Result<()> {
        PreparedPublicKey::verify(self, Hash::Sha256, message, signature)
            .map_err(signature::Error::from_source)
    }
}

impl<'c> Keypair for SecretKey<'c> {
    type VerifyingKey = PublicKey<'c>;

    fn verifying_key(&self) -> PublicKey<'c> {
        self.public_key()
    }
}

/// The bytes of [`SecretKey::to_pkcs8_der`].
impl EncodePrivateKey for SecretKey<'_> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        let der =
            SecretKey::to_pkcs8_der(self).map_err(|_: Error| pkcs8::Error::ParametersMalformed)?;
        Ok(der.as_slice().try_into()?)
    }
}

/// The bytes of [`PublicKey::to_spki_der`].
impl EncodePublicKey for PublicKey<'_> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        let der = self.to_spki_der().map_err(|_| spki::Error::AlgorithmParametersMissing)?;
        Ok(der.try_into()?)
    }
}
