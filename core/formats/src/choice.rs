//! The rules by which a function that needs one key or one certificate takes it from a file's entries, or refuses.

use crate::certificate::{Certificate, comparable_name};
use crate::entry::{Entry, EntryType, Listing, Place};
use crate::error::{Error, Result, require};
use crate::text::{is_passed_over, starts_like_der};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;

/// The entries that state the file's one key, and so must agree. They are its keys and requests, and the signer's
/// certificate of a signed document, and the leaves of its other certificates: those that are named as no one's issuer.
///
/// Other software takes the first certificate's key. So unless there is a secret key, the first must be a leaf.
pub fn one_key(listing: &Listing) -> Result<Vec<&Entry>> {
    let Listing { entries, curves, lock, signers, .. } = listing;
    lock.map_or(Ok(()), Err)?;
    require(*signers <= 1, Error::KeyFileSeveralSigners)?;
    let has_signer = entries.iter().any(|it| it.place == Place::Signer);
    require(*signers == 0 || has_signer, Error::KeyFileSignerAbsent)?;

    let has_secret_key = entries.iter().any(|it| it.kind == EntryType::SecretKey);
    let chosen = without_issuers(entries, !has_secret_key)?;
    let error = if curves.is_empty() { Error::KeyFileNoKey } else { Error::KeyFileOnlyParameters };
    require(!chosen.is_empty(), error).and(Ok(chosen))
}

/// Node's rule for a public key: of certificates that stand alone the first, whatever the others and any secret key.
/// Public keys beside it must still agree.
pub fn first_certificate(listing: &Listing) -> Result<Vec<&Entry>> {
    let of_kind =
        |kind| listing.entries.iter().filter(move |it| it.kind == kind && it.place == Place::Alone);
    match of_kind(EntryType::Certificate).next() {
        Some(first) => Ok(of_kind(EntryType::PublicKey).chain([first]).collect()),
        None => one_key(listing),
    }
}

/// Node's rule for a private key: certificates beside it do not count.
pub fn secret_key(listing: &Listing) -> Result<Vec<&Entry>> {
    let mut chosen = one_key(listing)?;
    if chosen.iter().any(|it| it.kind == EntryType::SecretKey) {
        chosen.retain(|it| it.kind != EntryType::Certificate);
    }
    Ok(chosen)
}

/// The certificate or request whose signature stands for the file: its leaf, which must come first.
///
/// The flag says that other software would take another entry's key: a secret key in front, or as Node does, a public key
/// anywhere. The caller must then confirm that the file holds one key.
pub fn certificate_to_check<'l>(
    file: &[u8],
    listing: &'l Listing,
) -> Result<(Certificate<'l>, bool)> {
    listing.lock.map_or(Ok(()), Err)?;
    require(listing.signers == 0, Error::KeyFileSignedDocument)?;
    let chosen = without_issuers(&listing.entries, true)?;
    let mut signed =
        chosen.iter().filter(|it| matches!(it.kind, EntryType::Certificate | EntryType::Request));
    let leaf = signed.next().ok_or(Error::KeyFileNoCertificate)?;
    require(signed.all(|other| other.der == leaf.der), Error::KeyFileSeveralCertificates)?;
    let may_hold_more = listing.entries.len() > 1 || starts_like_der(file);
    require(!(may_hold_more && is_passed_over(file, &leaf.der)), Error::KeyFileMixedLayout)?;
    let has_rival = chosen[0].kind == EntryType::SecretKey
        || chosen.iter().any(|it| it.kind == EntryType::PublicKey);
    Ok((Certificate::read(&leaf.der)?, has_rival))
}

/// Of a bundle with several keys, the certificates that have the name of `issued`'s issuer. `None` for any other file,
/// whose one key is the issuer's whatever its name.
pub fn issuers<'l>(bundle: &'l Listing, issued: &Certificate) -> Result<Option<Vec<&'l Entry>>> {
    let all = certificates(&bundle.entries, &|_| true)?;
    if all.iter().all(|(_, it)| it.key.encoded == all[0].1.key.encoded) {
        return Ok(None);
    }
    let name = comparable_name(issued.issuer);
    Ok(Some(all.iter().filter(|it| comparable_name(it.1.subject) == name).map(|it| it.0).collect()))
}

/// Names alone decide who issued what: no signature is checked.
pub(crate) fn without_issuers(entries: &[Entry], is_order_binding: bool) -> Result<Vec<&Entry>> {
    let chain = certificates(entries, &|place| matches!(place, Place::Alone | Place::Bundle))?;
    let name = |name| if chain.len() > 1 { comparable_name(name) } else { Vec::new() };
    let names: Vec<_> = chain.iter().map(|(_, it)| [it.issuer, it.subject].map(name)).collect();
    let mut issuers = BTreeSet::new();
    issuers.extend(names.iter().filter(|[issuer, subject]| issuer != subject).map(|it| &it[0]));
    let is_leaf = |place: usize| !issuers.contains(&names[place][1]);
    // Certificates that issued each other have no bottom, so none is preferred.
    let has_leaf = (0..chain.len()).any(is_leaf);
    if is_order_binding && has_leaf {
        let first = chain.iter().position(|(entry, _)| entry.place == Place::Alone);
        require(first.is_none_or(is_leaf), Error::KeyFileChainOrder)?;
        // In a bundle, a stranger's certificate must not displace an end entity's by naming it as its issuer.
        require(is_leaf(0) || !chain[0].1.denies_issuing(), Error::KeyFileSeveralKeys)?;
    }
    let mut leaves = (0..chain.len()).map(|place| is_leaf(place) || !has_leaf);
    let is_chosen = |entry: &&Entry| match (entry.place, entry.kind) {
        (Place::Alone | Place::Bundle, EntryType::Certificate) => leaves.next() == Some(true),
        (place, _) => place != Place::Aside,
    };
    Ok(entries.iter().filter(is_chosen).collect())
}

type Read<'l> = (&'l Entry, Certificate<'l>);

fn certificates<'l>(all: &'l [Entry], is_wanted: &dyn Fn(Place) -> bool) -> Result<Vec<Read<'l>>> {
    let wanted = all.iter().filter(|it| it.kind == EntryType::Certificate && is_wanted(it.place));
    wanted.map(|entry| Ok((entry, Certificate::read(&entry.der)?))).collect()
}
