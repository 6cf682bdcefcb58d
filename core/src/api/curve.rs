use crate::curve::{Affine, PointFormat, parse_point, write_point};
use crate::engine::{Engine, Factory};
use crate::error::Error;
use crate::group::{Secrecy, check_parameters};
use crate::low::{Bytes, Coordinate, Integer, Lazy};
use crate::params::named::{self, NAMED_CURVES, NamedCurve};
use crate::params::{CurveDefinition, Parameters};
use crate::scalar::Order;
use alloc::sync::Arc;
use core::fmt;

/// A curve y² + xy = x³ + ax² + b over GF(2^m), with a subgroup of prime order n.
///
/// It picks its back end on first use, and builds its tables once they are used often.
/// Two curves are equal when their parameters are, whatever their names.
pub struct Curve {
    named: Option<&'static NamedCurve>,
    parameters: Parameters,
    factory: Factory,
    engine: Lazy<Arc<Engine>>,
}

static CURVES: [Curve; NAMED_CURVES.len()] = Curve::all_of(&NAMED_CURVES, Engine::fastest);

impl Curve {
    pub(crate) const fn new(parameters: Parameters, factory: Factory) -> Self {
        Self { named: None, parameters, factory, engine: Lazy::new() }
    }

    pub(crate) const fn all_of<const COUNT: usize>(
        named: &'static [NamedCurve; COUNT],
        factory: Factory,
    ) -> [Self; COUNT] {
        let mut curves = [const { Self::new(NAMED_CURVES[0].parameters, Engine::fastest) }; COUNT];
        let mut i = 0;
        while i < COUNT {
            let curve = &mut curves[i];
            (curve.named, curve.parameters, curve.factory) =
                (Some(&named[i]), named[i].parameters, factory);
            i += 1;
        }
        curves
    }

    /// Every named curve.
    pub fn all() -> &'static [Self] {
        &CURVES
    }

    /// Finds `sect283k1`, `K-283`, `nistk283` or `1.3.132.0.16`, in any letter case.
    pub fn by_name(name: &str) -> Result<&'static Self, Error> {
        Ok(&CURVES[named::position(name)?])
    }

    /// Checks a curve of your own, and names the first condition that fails: an irreducible polynomial,
    /// b ≠ 0, n prime, G on the curve, nG = 0, n > 4√q, the Hasse bound, and the MOV condition.
    pub fn define(definition: &CurveDefinition<'_>) -> Result<Self, Error> {
        let parameters = definition.parameters()?;
        check_parameters(&parameters)?;
        Ok(Self::new(parameters, Engine::fastest))
    }

    /// The standard name, or `custom` for a curve from [`Self::define`].
    pub fn name(&self) -> &'static str {
        self.named.map_or("custom", |named| named.name)
    }

    /// Other names that [`Self::by_name`] knows it by.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.named.map_or(&[], |named| named.aliases)
    }

    /// The object identifier, in dotted form.
    pub fn oid(&self) -> Option<&'static str> {
        self.named?.oid
    }

    /// The customary level, by the size of n: 80 for sect163k1, 128 for sect283k1.
    pub fn security_bits(&self) -> usize {
        self.parameters.security_bits()
    }

    /// n, big-endian.
    pub fn order(&self) -> Bytes {
        self.encode_scalar(&self.parameters.n)
    }

    /// The number of points over n.
    pub fn cofactor(&self) -> u64 {
        self.parameters.cofactor
    }

    /// Bytes in a secret key or a scalar: the width of n.
    pub fn secret_key_length(&self) -> usize {
        self.parameters.order_bytes()
    }

    /// Bytes in a public key.
    pub fn public_key_length(&self, format: PointFormat) -> usize {
        1 + self.parameters.field_bytes() * if format == PointFormat::Compressed { 1 } else { 2 }
    }

    /// Bytes in a shared secret: the width of the field.
    pub fn shared_secret_length(&self) -> usize {
        self.parameters.field_bytes()
    }

    /// Bytes in a compact signature.
    pub fn signature_length(&self) -> usize {
        2 * self.secret_key_length()
    }

    /// A curve on the code that `factory` picks. The parameters must be known to be sound.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub const fn with_engine(parameters: Parameters, factory: Factory) -> Self {
        Self::new(parameters, factory)
    }

    #[cfg(all(feature = "internals", not(imported_kernel)))]
    #[doc(hidden)]
    pub fn on_backend(parameters: Parameters, backend: crate::backend::Backend) -> Self {
        let curve = Self::new(parameters, Engine::fastest);
        curve.engine.force(|| Arc::new(Engine::on(&parameters, backend)));
        curve
    }

    internal! {
        fn parameters(&self) -> &Parameters {
            &self.parameters
        }
    }

    internal! {
        fn engine(&self) -> &Engine {
            self.engine_handle()
        }
    }

    pub(crate) fn engine_handle(&self) -> &Arc<Engine> {
        self.engine.force(|| Arc::new((self.factory)(&self.parameters)))
    }

    pub(crate) fn scalars(&self) -> &Order {
        &self.engine().order
    }

    pub(crate) fn require_same(&self, other: &Self) -> Result<(), Error> {
        if self == other { Ok(()) } else { Err(Error::CurveMismatch) }
    }

    pub(crate) fn encode_scalar(&self, k: &Integer) -> Bytes {
        Bytes::from_number(k, self.secret_key_length())
    }

    pub(crate) fn decode_point(
        &self,
        bytes: &[u8],
        secrecy: Secrecy,
    ) -> Result<Affine<Coordinate>, Error> {
        let (x, y) = parse_point(&self.parameters, bytes)?;
        self.engine().points.validate(&x, &y, secrecy)
    }

    pub(crate) fn encode_point(&self, p: &Affine<Coordinate>, format: PointFormat) -> Bytes {
        write_point(&self.parameters, p, format, || self.engine().points.compression_bit(p))
    }
}

impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other) || self.parameters == other.parameters
    }
}

impl Eq for Curve {}

impl fmt::Debug for Curve {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
