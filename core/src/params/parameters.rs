use crate::low::{Coordinate, Integer, Polynomial};

/// All that defines a curve and its subgroup. Code is chosen by these, never by a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameters {
    pub polynomial: Polynomial,
    pub a: Coordinate,
    pub b: Coordinate,
    pub gx: Coordinate,
    pub gy: Coordinate,
    pub n: Integer,
    pub cofactor: u64,
}

impl Parameters {
    /// Bytes in a coordinate.
    pub const fn field_bytes(&self) -> usize {
        self.polynomial.degree().div_ceil(8)
    }

    pub const fn order_bits(&self) -> usize {
        self.n.bit_length_vartime()
    }

    /// Bytes in a scalar.
    pub const fn order_bytes(&self) -> usize {
        self.order_bits().div_ceil(8)
    }

    /// The highest customary level that the order is large enough for.
    pub fn security_bits(&self) -> usize {
        let half = self.order_bits() / 2;
        [256, 192, 128, 112, 96, 80, 64, 56]
            .into_iter()
            .find(|&level| level <= half)
            .unwrap_or(half)
    }

    /// Whether the curve is defined over GF(2), and its subgroup is all that the Frobenius map moves.
    pub const fn is_koblitz(&self) -> bool {
        // The length of 0 is 0, and that of 1 is 1.
        let (a, b) = (self.a.bit_length_vartime(), self.b.bit_length_vartime());
        matches!((a, b, self.cofactor), (0, 1, 4) | (1, 1, 2))
    }

    /// Traces can tell a point's half of odd order from its other half, unless 8 divides the cofactor.
    pub const fn can_halve(&self) -> bool {
        !self.cofactor.is_multiple_of(8)
    }

    /// If Tr(a) = 0, both halves of a point are doubles, and it takes a trial to tell them apart.
    pub const fn halving_needs_trials(&self) -> bool {
        self.cofactor.is_multiple_of(4)
    }
}

#[cfg(feature = "internals")]
impl Parameters {
    pub const WIRE_BYTES: usize = 6 * Coordinate::BYTES + 8;

    /// The polynomial, a, b, gx, gy and n in 80 bytes each, then the cofactor in 8. All are big-endian.
    pub fn to_wire(&self) -> [u8; Self::WIRE_BYTES] {
        let mut bytes: [u8; Self::WIRE_BYTES] =
            Coordinate::to_wire(&[*self.polynomial.bits(), self.a, self.b, self.gx, self.gy]);
        self.n.write_be_bytes(&mut bytes[5 * Coordinate::BYTES..6 * Coordinate::BYTES]);
        bytes[6 * Coordinate::BYTES..].copy_from_slice(&self.cofactor.to_be_bytes());
        bytes
    }

    /// Checks only the degree. Parameters from outside must pass `check_parameters` before use.
    pub fn from_wire(bytes: &[u8; Self::WIRE_BYTES]) -> Result<Self, crate::error::Error> {
        let [polynomial, a, b, gx, gy] = Coordinate::from_wire(bytes);
        let [n] = Integer::from_wire(&bytes[5 * Coordinate::BYTES..]);
        let polynomial = Polynomial::new(polynomial).ok_or(crate::error::Error::CurveDegree)?;
        let cofactor = Integer::from_be_bytes(&bytes[6 * Coordinate::BYTES..]).0[0];
        Ok(Self { polynomial, a, b, gx, gy, n, cofactor })
    }
}
