//! The typed interface. Its agreement with OpenSSL and the published vectors is tested through the npm package.

use crate::reference::{Seeded, big, key_bytes, seeded, small, tiny_curves, words};
use binary_curves::internals::low::Polynomial;
use binary_curves::internals::{Integer, Parameters, Words, check_parameters, split};
use binary_curves::rand_core::{Infallible, Rng, TryCryptoRng, TryRng};
use binary_curves::{
    Curve, CurveDefinition, Error, Hash, Point, PointFormat, PublicKey, Scalar, SecretKey,
    Signature,
};

/// Predictable, as tests need and keys must never be.
pub struct TestRng(pub Seeded);

impl TryCryptoRng for TestRng {}

impl TryRng for TestRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0.next_u32())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.next_u64())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

fn k283() -> &'static Curve {
    Curve::by_name("K-283").unwrap()
}

#[test]
fn names() {
    for name in
        ["sect283k1", "SECT283K1", "k-283", "nistk283", "NIST K-283", "ansit283k1", "1.3.132.0.16"]
    {
        assert_eq!(Curve::by_name(name).unwrap().name(), "sect283k1");
    }
    assert_eq!(Curve::all().len(), 41);
    assert_eq!(Curve::by_name("prime256v1"), Err(Error::UnknownCurve));
    assert_eq!(Curve::by_name("oakley-ec2n-3"), Err(Error::CurveCompositeOrder));
}

#[test]
fn agreement_and_signatures_on_every_curve() {
    let rng = &mut TestRng(seeded(7));
    let mut helper = binary_curves::HelperThread::spawn().unwrap();
    for curve in Curve::all() {
        let (alice, bob) = (SecretKey::random(curve, rng), SecretKey::random(curve, rng));
        let (sender, peer) = (alice.public_key(), bob.public_key());
        for format in [PointFormat::Uncompressed, PointFormat::Compressed, PointFormat::Hybrid] {
            assert_eq!(peer.to_bytes(format).len(), curve.public_key_length(format));
            assert_eq!(PublicKey::from_bytes(curve, &peer.to_bytes(format)), Ok(peer));
        }
        let secret = alice.diffie_hellman(&peer).unwrap();
        assert_eq!(secret.as_bytes(), bob.diffie_hellman(&sender).unwrap().as_bytes());
        let batch =
            binary_curves::diffie_hellman_batch(&[(&alice, &peer), (&bob, &sender)]).unwrap();
        assert_eq!([batch[0].as_bytes(), batch[1].as_bytes()], [secret.as_bytes(); 2]);
        assert_eq!(helper.diffie_hellman(&alice, &peer).unwrap().as_bytes(), secret.as_bytes());
        let jobs = split::prepare(&alice, &peer.to_bytes(PointFormat::Compressed)).unwrap();
        let [low, high] = jobs.map(|job| split::run(curve, &job).unwrap());
        assert_eq!(split::combine(curve, [&high, &low]).as_bytes(), secret.as_bytes());
        let h = Scalar::reduce(curve, &curve.cofactor().to_be_bytes());
        let shared = peer.to_point().multiply(alice.as_scalar()).unwrap().multiply(&h).unwrap();
        assert_eq!(
            alice.diffie_hellman_cofactor(&peer).unwrap().as_bytes(),
            &shared.to_bytes(PointFormat::Compressed)[1..]
        );

        let signature = alice.sign(Hash::Sha384, b"message");
        assert_eq!(Signature::from_der(curve, &signature.to_der()), Ok(signature));
        assert_eq!(Signature::from_compact(curve, &signature.to_compact()), Ok(signature));
        assert_eq!(sender.verify(Hash::Sha384, b"message", &signature), Ok(()));
        assert_eq!(
            sender.verify(Hash::Sha384, b"massage", &signature),
            Err(Error::SignatureMismatch)
        );
    }
}

#[test]
fn the_first_half_of_a_split_refuses_what_validation_refuses() {
    for curve in Curve::all() {
        let key = SecretKey::from_bytes(curve, &key_bytes(5)).unwrap();
        let mut refusals = 0;
        for format in [PointFormat::Uncompressed, PointFormat::Compressed, PointFormat::Hybrid] {
            for change in 1..=6 {
                let mut peer = key.public_key().to_bytes(format).to_vec();
                *peer.last_mut().unwrap() ^= change;
                let [first, second] = split::prepare(&key, &peer).unwrap();
                let refusal = PublicKey::from_bytes(curve, &peer).err();
                assert_eq!(split::run(curve, &first).err(), refusal, "{curve:?}");
                assert!(split::run(curve, &second).is_ok());
                refusals += usize::from(refusal.is_some());
            }
        }
        assert!(refusals >= 12);
    }
}

/// RFC 6979, A.2.8.
#[test]
fn deterministic_signature() {
    let bytes = |hex| Integer::from_hex(hex).to_be_bytes()[80 - 21..].to_vec();
    let key = SecretKey::from_bytes(
        Curve::by_name("K-163").unwrap(),
        &bytes("9a4d6792295a7f730fc3f2b49cbc0f62e862272f"),
    );
    let expected =
        ["113a63990598a3828c407c0f4d2438d990df99a7f", "1313a2e03f5412ddb296a22e2c455335545672d9f"];
    assert_eq!(
        *key.unwrap().sign(Hash::Sha256, b"sample").to_compact(),
        expected.map(bytes).concat()
    );
}

#[test]
fn bad_input_is_named() {
    let curve = k283();
    let secret =
        |bytes: &[u8]| SecretKey::from_bytes(curve, bytes).map(|key| key.to_bytes().to_vec());
    assert_eq!(secret(&[]), Err(Error::SecretKeyLength));
    assert_eq!(secret(&[0; 129]), Err(Error::SecretKeyLength));
    assert_eq!(secret(&[7; 27]), Err(Error::SecretKeyLength));
    assert_eq!(secret(&[7; 28]), Ok([&[0; 8][..], &[7; 28]].concat()));
    assert_eq!(secret(&[0; 36]), Err(Error::SecretKeyRange));
    assert_eq!(secret(&curve.order()), Err(Error::SecretKeyRange));
    assert_eq!(secret(&[&[1][..], &[0; 126], &[1]].concat()), Err(Error::SecretKeyRange));
    assert_eq!(secret(&[&[0; 127][..], &[1]].concat()), secret(&key_bytes(1)));

    let key = SecretKey::from_bytes(curve, &key_bytes(5)).unwrap();
    let changed = |at: usize, bits: u8| {
        let mut bytes = key.public_key().to_bytes(PointFormat::Uncompressed).to_vec();
        bytes[at] ^= bits;
        PublicKey::from_bytes(curve, &bytes)
    };
    assert_eq!(changed(0, 1), Err(Error::PublicKeyPrefix));
    assert_eq!(changed(1, 8), Err(Error::PublicKeyCoordinate));
    assert_eq!(changed(72, 1), Err(Error::PublicKeyNotOnCurve));
    assert_eq!(PublicKey::from_bytes(curve, &[0]), Err(Error::PublicKeyInfinity));
    assert_eq!(PublicKey::from_bytes(curve, &[4; 72]), Err(Error::PublicKeyLength));

    let stranger = SecretKey::from_bytes(Curve::by_name("B-283").unwrap(), &key_bytes(5)).unwrap();
    assert_eq!(key.diffie_hellman(&stranger.public_key()).unwrap_err(), Error::CurveMismatch);
    assert_eq!(key.sign_prehashed(Hash::Sha256, &[0; 20], &[]), Err(Error::DigestLength));
    assert_eq!(Signature::from_compact(curve, &[0; 72]), Err(Error::SignatureEncoding));
    assert_eq!(
        Signature::from_der(curve, &[0x30, 6, 2, 1, 1, 2, 1, 1, 0]),
        Err(Error::SignatureEncoding)
    );
    assert_eq!(
        Scalar::reduce(curve, &curve.order()).invert().unwrap_err(),
        Error::ScalarNotInvertible
    );
    assert_eq!(format!("{key:?}"), "SecretKey(Scalar { curve: sect283k1, .. })");
}

#[test]
fn points_form_a_group() {
    let (curve, g) = (k283(), Point::generator(k283()));
    let three = Scalar::reduce(curve, &[3]);
    assert_eq!(g.double().add(&g), Ok(Point::multiply_generator(&three)));
    assert_eq!(g.multiply(&three.negate()).unwrap().add(&g.double()), Ok(g.negate()));
    assert_ne!(g, g.negate());
    let zero = g.subtract(&g).unwrap();
    assert_eq!(*zero.to_bytes(PointFormat::Compressed), [0]);
    assert_eq!(Point::from_bytes(curve, &[0]), Ok(zero));
}

#[test]
fn defined_curves_are_checked() {
    for curve in Curve::all() {
        assert_eq!(check_parameters(curve.parameters()), Ok(()), "{curve:?}");
    }
    let good = *k283().parameters();
    let (gx, gy, n) = (good.gx.to_be_bytes(), good.gy.to_be_bytes(), good.n.to_be_bytes());
    let definition = CurveDefinition {
        polynomial: &[283, 12, 7, 5, 0],
        a: &[],
        b: &[1],
        gx: &gx,
        gy: &gy,
        n: &n,
        cofactor: 4,
    };
    assert_eq!(Curve::define(&definition).as_ref(), Ok(k283()));
    assert_eq!(
        Curve::define(&CurveDefinition { polynomial: &[572, 0], ..definition }),
        Err(Error::CurveDegree)
    );

    // The second polynomial is (x³ + x + 1)(x³ + x² + 1), which passes the first half of Rabin's test.
    let over = |exponents| Parameters { polynomial: Polynomial::from_exponents(exponents), ..good };
    let tiny = |cofactor| {
        tiny_curves().iter().skip(2).find(|curve| curve.parameters.cofactor == cofactor).unwrap()
    };
    let failures = [
        (over(&[283, 12, 7, 4, 0]), Error::CurveReducible),
        (over(&[6, 5, 4, 3, 2, 1, 0]), Error::CurveReducible),
        (Parameters { a: Words::ZERO.with_bit(283), ..good }, Error::CurveCoefficient),
        (Parameters { b: Words::ZERO, ..good }, Error::CurveSingular),
        (Parameters { gy: good.gy ^ Words::ONE, ..good }, Error::CurveGenerator),
        (Parameters { n: words(&(big(&good.n) * 3u8)), ..good }, Error::CurveOrderNotPrime),
        (Parameters { n: Words::ZERO, ..good }, Error::CurveOrderNotPrime),
        (Parameters { n: small(65537), ..good }, Error::CurveGeneratorOrder),
        (Parameters { cofactor: 2, ..good }, Error::CurveHasseBound),
        (tiny(12).parameters, Error::CurveOrderTooSmall),
        (tiny(2).parameters, Error::CurveEmbeddingDegree),
    ];
    for (parameters, error) in failures {
        assert_eq!(check_parameters(&parameters), Err(error));
    }
}
