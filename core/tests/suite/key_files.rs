//! Key files for the typed keys. The npm package's tests cover the many ways of saving one, on the same parser.

use binary_curves::{
    Curve, CurveDefinition, Error, KeyFile, Point, PointFormat, SecretKey, read_entries,
};

// One throwaway sect233r1 key, as OpenSSL 3.0 writes it.
const SEC1: &str = "\
-----BEGIN EC PRIVATE KEY-----
MG4CAQEEHgBaAs5HgtcNxwhoh9byUYVbjqVvpdPQ9zc92bf7VKAHBgUrgQQAG6FA
Az4ABAG4K3CUct5b3Uc7cXPzxUEW1QaKgV0GcmCSlRWyEwHoVogjpZsngwe/g2sE
5+3Buh8M7+kZmFrTGPw3Hg==
-----END EC PRIVATE KEY-----
";
const PKCS8: &str = "\
-----BEGIN PRIVATE KEY-----
MH4CAQAwEAYHKoZIzj0CAQYFK4EEABsEZzBlAgEBBB4AWgLOR4LXDccIaIfW8lGF
W46lb6XT0Pc3Pdm3+1ShQAM+AAQBuCtwlHLeW91HO3Fz88VBFtUGioFdBnJgkpUV
shMB6FaII6WbJ4MHv4NrBOftwbofDO/pGZha0xj8Nx4=
-----END PRIVATE KEY-----
";
const SPKI: &str = "\
-----BEGIN PUBLIC KEY-----
MFIwEAYHKoZIzj0CAQYFK4EEABsDPgAEAbgrcJRy3lvdRztxc/PFQRbVBoqBXQZy
YJKVFbITAehWiCOlmyeDB7+DawTn7cG6Hwzv6RmYWtMY/Dce
-----END PUBLIC KEY-----
";
/// With `-param_enc explicit -conv_form compressed`, which compresses the generator too.
const EXPLICIT_SPKI: &str = "\
-----BEGIN PUBLIC KEY-----
MIHwMIHLBgcqhkjOPQIBMIG/AgEBMB0GByqGSM49AQIwEgICAOkGCSqGSM49AQID
AgIBSjBXBB4AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEEHgBmZH7ebDMs
f4wJI7tYITszOyDpzkKB/hFffY+QrQMVAHTVn/B/a0E9DqFLNEsgotsEm1DDBB8D
APrJ38usgxO7ITnxu3Vf72W8OR+LNvj463Nx/VWLAh4BAAAAAAAAAAAAAAAAAAAT
6XTnL4ppIgMdJgPP4NcCAQIDIAADAbgrcJRy3lvdRztxc/PFQRbVBoqBXQZyYJKV
FbIT
-----END PUBLIC KEY-----
";

fn parse(file: impl AsRef<[u8]>) -> KeyFile {
    KeyFile::parse(file.as_ref()).unwrap()
}

fn curve(name: &str) -> &'static Curve {
    Curve::by_name(name).unwrap()
}

fn small_key(curve: &Curve, value: u8) -> SecretKey<'_> {
    SecretKey::from_bytes(curve, &crate::reference::key_bytes(value.into())).unwrap()
}

#[test]
fn openssl_files_are_read_and_written_back() {
    let curve = curve("sect233r1");
    let key = parse(SEC1).secret_key(curve).unwrap();
    assert_eq!(*key.to_sec1_pem().unwrap(), SEC1);
    assert_eq!(*key.to_pkcs8_pem().unwrap(), PKCS8);
    assert_eq!(key.public_key().to_spki_pem().unwrap(), SPKI);
    for file in [SEC1, PKCS8, SPKI, EXPLICIT_SPKI, &[EXPLICIT_SPKI, SEC1].concat()].map(parse) {
        assert_eq!(file.named_curve().unwrap().name(), "sect233r1");
        assert_eq!(file.public_key(curve), Ok(key.public_key()));
    }
}

#[test]
fn every_curve_keeps_its_name_and_keys_through_der() {
    for curve in Curve::all() {
        let key = small_key(curve, 7);
        for der in [key.to_pkcs8_der(), key.to_sec1_der()] {
            let file = parse(der.unwrap());
            assert_eq!(file.named_curve().unwrap().name(), curve.name());
            assert_eq!(*file.secret_key(curve).unwrap().to_bytes(), *key.to_bytes());
        }
        let file = parse(key.public_key().to_spki_der().unwrap());
        assert_eq!(file.public_key(curve), Ok(key.public_key()));
    }
}

#[test]
fn a_file_does_not_choose_the_curve() {
    assert_eq!(parse(SEC1).secret_key(curve("sect233k1")).err(), Some(Error::KeyFileWrongCurve));
    assert_eq!(parse(SPKI).public_key(curve("sect233k1")), Err(Error::KeyFileWrongCurve));
    assert!(parse(SEC1).secret_key(curve("wap-wsg-idm-ecid-wtls11")).is_ok());

    let named = curve("sect163k1");
    let minus_g = Point::generator(named).negate().to_bytes(PointFormat::Uncompressed);
    let (gx, gy) = minus_g[1..].split_at(21);
    let (polynomial, n) = (&[163, 7, 6, 3, 0], &named.order());
    let definition = CurveDefinition { polynomial, a: &[1], b: &[1], gx, gy, n, cofactor: 2 };
    let custom = Curve::define(&definition).unwrap();
    let mut der = small_key(&custom, 7).to_sec1_der().unwrap();
    let file = parse(&der);
    assert_eq!(file.named_curve(), Err(Error::KeyFileCustomCurve));
    assert_eq!(file.secret_key(named).err(), Some(Error::KeyFileWrongCurve));
    assert_eq!(file.custom_curve().unwrap(), custom);
    assert_eq!(file.public_key(&custom), Ok(small_key(&custom, 7).public_key()));

    let generator = der.windows(21).position(|bytes| bytes == gy).unwrap();
    der[generator + 20] ^= 1;
    assert_eq!(parse(&der).custom_curve(), Err(Error::CurveGenerator));
}

#[test]
fn a_key_that_states_no_curve_takes_the_one_given() {
    let file = parse([0x30, 6, 2, 1, 1, 4, 1, 7]);
    assert_eq!(file.named_curve(), Err(Error::KeyFileNoCurve));
    let curve = curve("sect163k1");
    assert_eq!(file.public_key(curve), Ok(small_key(curve, 7).public_key()));
}

#[test]
fn keys_that_disagree_are_refused() {
    let spki = |name| small_key(curve(name), 7).public_key().to_spki_pem().unwrap();
    let (same_curve, other_curve, curve) =
        (spki("sect233r1"), spki("sect233k1"), curve("sect233r1"));
    assert_eq!(
        parse([SEC1, &same_curve].concat()).public_key(curve),
        Err(Error::KeyFileKeyMismatch)
    );
    assert_eq!(
        parse([SPKI, &same_curve].concat()).public_key(curve),
        Err(Error::KeyFileSeveralKeys)
    );
    let two_curves = KeyFile::parse([SPKI, &other_curve].concat().as_bytes());
    assert_eq!(two_curves.err(), Some(Error::KeyFileSeveralKeys));
    assert_eq!(parse(SPKI).secret_key(curve).err(), Some(Error::KeyFileNoSecretKey));
    assert_eq!(KeyFile::parse(&vec![b' '; (2 << 20) + 1]).err(), Some(Error::KeyFileTooLarge));
}

#[test]
fn debug_shows_nothing_of_the_key() {
    assert_eq!(format!("{:?}", parse(SEC1)), "KeyFile { .. }");
}

/// For the key above, from `openssl req -x509`.
const CERTIFICATE: &str = "\
-----BEGIN CERTIFICATE-----
MIIBazCCARagAwIBAgIUaYBFv57QRGSoCoBBTAEnOva2vlswCgYIKoZIzj0EAwIw
ETEPMA0GA1UEAwwGZGV2aWNlMB4XDTI2MTIyNjA5MDIwNFoXDTI3MDEyNTA5MDIw
NFowETEPMA0GA1UEAwwGZGV2aWNlMFIwEAYHKoZIzj0CAQYFK4EEABsDPgAEAbgr
cJRy3lvdRztxc/PFQRbVBoqBXQZyYJKVFbITAehWiCOlmyeDB7+DawTn7cG6Hwzv
6RmYWtMY/Dceo1MwUTAdBgNVHQ4EFgQUUdaDZNts7Jjz5yV2Eh4LGaCqWe4wHwYD
VR0jBBgwFoAUUdaDZNts7Jjz5yV2Eh4LGaCqWe4wDwYDVR0TAQH/BAUwAwEB/zAK
BggqhkjOPQQDAgNDADBAAh4AuW7QN1DPINIm/XBBuhGaKC9vUmeEjvQuSrGUV4IC
HgCJSJbs52I8rQh2EztDfbPnggZXu5QVmqm79KtgbA==
-----END CERTIFICATE-----
";

#[test]
fn a_certificate_gives_its_key_and_its_signature_is_checked() {
    let curve = curve("sect233r1");
    let key = parse(CERTIFICATE).public_key(curve).unwrap();
    assert_eq!(parse(SPKI).public_key(curve), Ok(key));
    assert_eq!(key.verify_certificate([SEC1, CERTIFICATE].concat().as_bytes()), Ok(()));
    assert_eq!(key.verify_certificate(SPKI.as_bytes()), Err(Error::KeyFileNoCertificate));
    for other in [curve, self::curve("sect163k1")].map(|curve| small_key(curve, 7).public_key()) {
        assert_eq!(other.verify_certificate(CERTIFICATE.as_bytes()), Err(Error::SignatureMismatch));
    }
}

#[test]
fn a_certificate_behind_another_key_is_not_checked_and_both_are_listed() {
    let curve = curve("sect233r1");
    let (key, stranger) = (parse(SPKI).public_key(curve).unwrap(), small_key(curve, 7));
    let behind = |first: &str| key.verify_certificate([first, CERTIFICATE].concat().as_bytes());
    assert_eq!(behind(SPKI), Ok(()));
    assert_eq!(
        behind(&stranger.public_key().to_spki_pem().unwrap()),
        Err(Error::KeyFileSeveralKeys)
    );
    assert_eq!(behind(&stranger.to_sec1_pem().unwrap()), Err(Error::KeyFileKeyMismatch));

    let entries =
        read_entries([&stranger.to_sec1_pem().unwrap(), CERTIFICATE].concat().as_bytes()).unwrap();
    let shown =
        "[Entry { kind: SecretKey, name: None, .. }, Entry { kind: Certificate, name: None, .. }]";
    assert_eq!(format!("{entries:?}"), shown);
    assert_eq!(entries[0].der, stranger.to_sec1_der().unwrap());
    assert_eq!(parse(&entries[1].der).public_key(curve), Ok(key));
}

#[test]
fn ber_is_read_and_escapes_are_named() {
    let curve = curve("sect163k1");
    let ber = [0x30, 0x80, 2, 0x82, 0, 1, 1, 0x24, 0x80, 4, 1, 0, 4, 1, 7, 0, 0, 0, 0, 2, 2];
    assert_eq!(parse(ber).public_key(curve), Ok(small_key(curve, 7).public_key()));
    for (file, error) in [
        (SPKI.replace('\n', "%0A"), Error::KeyFileUrl),
        (SPKI.replace('/', "\\u002F"), Error::KeyFileJson),
        (SPKI.replace("-----", "——"), Error::KeyFileDashes),
    ] {
        assert_eq!(KeyFile::parse(file.as_bytes()).err(), Some(error));
    }
}

#[cfg(feature = "encrypted-keys")]
#[test]
fn an_encrypted_key_opens_with_its_passphrase_alone() {
    /// From `openssl pkcs8 -topk8`.
    const ENCRYPTED: &str = "\
-----BEGIN ENCRYPTED PRIVATE KEY-----
MIHsMFcGCSqGSIb3DQEFDTBKMCkGCSqGSIb3DQEFDDAcBAhk3rENfVAGOAICCAAw
DAYIKoZIhvcNAgkFADAdBglghkgBZQMEASoEEIAua9AWZo9i6mkqctUzBfoEgZAW
xGu6w/nIJMdQkeR79TtdSqG3slonZh28YLTSAAns2FsqHBMFVHiZtA2zQnmNnUvV
/+GEgn4JvfwQYKA55BCV0NyyD1OohDv3st8Ii8oWUxPuvQqnHXXNbKDbEFDoQn6X
/HUxcRKWy4/zqFW2/tCM521ShuHxNWgABi2oYHXQMEOkyja8DgoBD/9RsDwEaIg=
-----END ENCRYPTED PRIVATE KEY-----
";
    let (key, passphrase) = (parse(SEC1).secret_key(curve("sect233r1")).unwrap(), "clé".as_bytes());
    let mut rng = crate::api::TestRng(crate::reference::seeded(1));
    let written = key.to_encrypted_pkcs8_pem(passphrase, &mut rng).unwrap();
    for file in [ENCRYPTED, &written, SEC1] {
        let file = KeyFile::decrypt(file.as_bytes(), passphrase).unwrap();
        assert_eq!(*file.secret_key(key.curve()).unwrap().to_bytes(), *key.to_bytes());
    }
    let entries = binary_curves::decrypt_entries(ENCRYPTED.as_bytes(), passphrase, None).unwrap();
    assert_eq!(entries[0].der, key.to_pkcs8_der().unwrap());
    assert_eq!(KeyFile::decrypt(ENCRYPTED.as_bytes(), b"cle").err(), Some(Error::WrongPassphrase));
    assert_eq!(KeyFile::parse(ENCRYPTED.as_bytes()).err(), Some(Error::KeyFileEncrypted));
}
