//! The named curves, as data. From SEC 2, FIPS 186, ANSI X9.62 and WAP WTLS; curve2251 is from RELIC.

use super::Parameters;
use crate::error::Error;
use crate::low::{Polynomial, Words};

pub struct NamedCurve {
    pub name: &'static str,
    /// As NIST, OpenSSH, Java, ANSI X9.63 and Bouncy Castle call it.
    pub aliases: &'static [&'static str],
    pub oid: Option<&'static str>,
    pub parameters: Parameters,
}

/// The place in [`NAMED_CURVES`] of a name, an alias or a dotted OID, in any letter case.
pub fn position(name: &str) -> Result<usize, Error> {
    let matches = |known: &&str| known.eq_ignore_ascii_case(name);
    if COMPOSITE_ORDER.iter().any(matches) {
        return Err(Error::CurveCompositeOrder);
    }
    let is_named = |curve: &NamedCurve| {
        [curve.name].iter().chain(curve.aliases).chain(&curve.oid).any(matches)
    };
    NAMED_CURVES.iter().position(is_named).ok_or(Error::UnknownCurve)
}

/// The groups of RFC 2409 that OpenSSL also lists. They have no subgroup of prime order to offer.
pub const COMPOSITE_ORDER: [&str; 2] = ["Oakley-EC2N-3", "Oakley-EC2N-4"];

pub(super) const fn curve(
    exponents: &[usize],
    cofactor: u64,
    [a, b, gx, gy, n]: [&str; 5],
) -> Parameters {
    let (a, b, n) = (Words::from_hex(a), Words::from_hex(b), Words::from_hex(n));
    let (gx, gy) = (Words::from_hex(gx), Words::from_hex(gy));
    Parameters { polynomial: Polynomial::from_exponents(exponents), a, b, gx, gy, n, cofactor }
}

pub(super) const fn named(
    name: &'static str,
    aliases: &'static [&'static str],
    oid: &'static str,
    parameters: Parameters,
) -> NamedCurve {
    NamedCurve { name, aliases, oid: if oid.is_empty() { None } else { Some(oid) }, parameters }
}

/// Where two have the same parameters, the first is the better-known name.
#[rustfmt::skip]
pub static NAMED_CURVES: [NamedCurve; 41] = [
    named("sect113r1", &[], "1.3.132.0.4", SECT113R1),
    named("sect113r2", &[], "1.3.132.0.5", SECT113R2),
    named("sect131r1", &[], "1.3.132.0.22", SECT131R1),
    named("sect131r2", &[], "1.3.132.0.23", SECT131R2),
    named("sect163k1", &["K-163", "nistk163", "NIST K-163", "ansit163k1"], "1.3.132.0.1", SECT163K1),
    named("sect163r1", &["ansit163r1"], "1.3.132.0.2", SECT163R1),
    named("sect163r2", &["B-163", "nistb163", "NIST B-163", "ansit163r2"], "1.3.132.0.15", SECT163R2),
    named("sect193r1", &["ansit193r1"], "1.3.132.0.24", SECT193R1),
    named("sect193r2", &["ansit193r2"], "1.3.132.0.25", SECT193R2),
    named("sect233k1", &["K-233", "nistk233", "NIST K-233", "ansit233k1"], "1.3.132.0.26", SECT233K1),
    named("sect233r1", &["B-233", "nistb233", "NIST B-233", "ansit233r1"], "1.3.132.0.27", SECT233R1),
    named("sect239k1", &["ansit239k1"], "1.3.132.0.3", SECT239K1),
    named("sect283k1", &["K-283", "nistk283", "NIST K-283", "ansit283k1"], "1.3.132.0.16", SECT283K1),
    named("sect283r1", &["B-283", "nistb283", "NIST B-283", "ansit283r1"], "1.3.132.0.17", SECT283R1),
    named("sect409k1", &["K-409", "nistk409", "NIST K-409", "ansit409k1"], "1.3.132.0.36", SECT409K1),
    named("sect409r1", &["B-409", "nistb409", "NIST B-409", "ansit409r1"], "1.3.132.0.37", SECT409R1),
    named("sect571k1", &["K-571", "nistk571", "NIST K-571", "ansit571k1"], "1.3.132.0.38", SECT571K1),
    named("sect571r1", &["B-571", "nistb571", "NIST B-571", "ansit571r1"], "1.3.132.0.39", SECT571R1),
    named("c2pnb163v1", &["X9.62 c2pnb163v1"], "1.2.840.10045.3.0.1", C2PNB163V1),
    named("c2pnb163v2", &["X9.62 c2pnb163v2"], "1.2.840.10045.3.0.2", C2PNB163V2),
    named("c2pnb163v3", &["X9.62 c2pnb163v3"], "1.2.840.10045.3.0.3", C2PNB163V3),
    named("c2pnb176v1", &["c2pnb176w1", "X9.62 c2pnb176w1", "X9.62 c2pnb176v1"], "1.2.840.10045.3.0.4", C2PNB176V1),
    named("c2tnb191v1", &["X9.62 c2tnb191v1"], "1.2.840.10045.3.0.5", C2TNB191V1),
    named("c2tnb191v2", &["X9.62 c2tnb191v2"], "1.2.840.10045.3.0.6", C2TNB191V2),
    named("c2tnb191v3", &["X9.62 c2tnb191v3"], "1.2.840.10045.3.0.7", C2TNB191V3),
    named("c2pnb208w1", &["X9.62 c2pnb208w1"], "1.2.840.10045.3.0.10", C2PNB208W1),
    named("c2tnb239v1", &["X9.62 c2tnb239v1"], "1.2.840.10045.3.0.11", C2TNB239V1),
    named("c2tnb239v2", &["X9.62 c2tnb239v2"], "1.2.840.10045.3.0.12", C2TNB239V2),
    named("c2tnb239v3", &["X9.62 c2tnb239v3"], "1.2.840.10045.3.0.13", C2TNB239V3),
    named("c2pnb272w1", &["X9.62 c2pnb272w1"], "1.2.840.10045.3.0.16", C2PNB272W1),
    named("c2pnb304w1", &["X9.62 c2pnb304w1"], "1.2.840.10045.3.0.17", C2PNB304W1),
    named("c2tnb359v1", &["X9.62 c2tnb359v1"], "1.2.840.10045.3.0.18", C2TNB359V1),
    named("c2pnb368w1", &["X9.62 c2pnb368w1"], "1.2.840.10045.3.0.19", C2PNB368W1),
    named("c2tnb431r1", &["X9.62 c2tnb431r1"], "1.2.840.10045.3.0.20", C2TNB431R1),
    named("wap-wsg-idm-ecid-wtls1", &[], "2.23.43.1.4.1", WTLS1),
    named("wap-wsg-idm-ecid-wtls3", &[], "2.23.43.1.4.3", SECT163K1),
    named("wap-wsg-idm-ecid-wtls4", &[], "2.23.43.1.4.4", SECT113R1),
    named("wap-wsg-idm-ecid-wtls5", &[], "2.23.43.1.4.5", C2PNB163V1),
    named("wap-wsg-idm-ecid-wtls10", &[], "2.23.43.1.4.10", SECT233K1),
    named("wap-wsg-idm-ecid-wtls11", &[], "2.23.43.1.4.11", SECT233R1),
    named("curve2251", &[], "", CURVE2251),
];

use data::*;

/// The exponents of the polynomial, the cofactor, then a, b, the generator's x and y, and n.
#[rustfmt::skip]
mod data {
    use super::{Parameters, curve};

    pub const SECT113R1: Parameters = curve(&[113, 9, 0], 2, [
        "3088250ca6e7c7fe649ce85820f7", "e8bee4d3e2260744188be0e9c723",
        "9d73616f35f4ab1407d73562c10f",
        "a52830277958ee84d1315ed31886",
        "100000000000000d9ccec8a39e56f",
    ]);
    pub const SECT113R2: Parameters = curve(&[113, 9, 0], 2, [
        "689918dbec7e5a0dd6dfc0aa55c7", "95e9a9ec9b297bd4bf36e059184f",
        "1a57a6a7b26ca5ef52fcdb8164797",
        "b3adc94ed1fe674c06e695baba1d",
        "10000000000000108789b2496af93",
    ]);
    pub const SECT131R1: Parameters = curve(&[131, 8, 3, 2, 0], 2, [
        "7a11b09a76b562144418ff3ff8c2570b8", "217c05610884b63b9c6c7291678f9d341",
        "81baf91fdf9833c40f9c181343638399",
        "78c6e7ea38c001f73c8134b1b4ef9e150",
        "400000000000000023123953a9464b54d",
    ]);
    pub const SECT131R2: Parameters = curve(&[131, 8, 3, 2, 0], 2, [
        "3e5a88919d7cafcbf415f07c2176573b2", "4b8266a46c55657ac734ce38f018f2192",
        "356dcd8f2f95031ad652d23951bb366a8",
        "648f06d867940a5366d9e265de9eb240f",
        "400000000000000016954a233049ba98f",
    ]);
    pub const SECT163K1: Parameters = curve(&[163, 7, 6, 3, 0], 2, [
        "1", "1",
        "2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8",
        "289070fb05d38ff58321f2e800536d538ccdaa3d9",
        "4000000000000000000020108a2e0cc0d99f8a5ef",
    ]);
    pub const SECT163R1: Parameters = curve(&[163, 7, 6, 3, 0], 2, [
        "7b6882caaefa84f9554ff8428bd88e246d2782ae2", "713612dcddcb40aab946bda29ca91f73af958afd9",
        "369979697ab43897789566789567f787a7876a654",
        "435edb42efafb2989d51fefce3c80988f41ff883",
        "3ffffffffffffffffffff48aab689c29ca710279b",
    ]);
    pub const SECT163R2: Parameters = curve(&[163, 7, 6, 3, 0], 2, [
        "1", "20a601907b8c953ca1481eb10512f78744a3205fd",
        "3f0eba16286a2d57ea0991168d4994637e8343e36",
        "d51fbc6c71a0094fa2cdd545b11c5c0c797324f1",
        "40000000000000000000292fe77e70c12a4234c33",
    ]);
    pub const SECT193R1: Parameters = curve(&[193, 15, 0], 2, [
        "17858feb7a98975169e171f77b4087de098ac8a911df7b01",
        "fdfb49bfe6c3a89facadaa7a1e5bbc7cc1c2e5d831478814",
        "1f481bc5f0ff84a74ad6cdf6fdef4bf6179625372d8c0c5e1",
        "25e399f2903712ccf3ea9e3a1ad17fb0b3201b6af7ce1b05",
        "1000000000000000000000000c7f34a778f443acc920eba49",
    ]);
    pub const SECT193R2: Parameters = curve(&[193, 15, 0], 2, [
        "163f35a5137c2ce3ea6ed8667190b0bc43ecd69977702709b",
        "c9bb9e8927d4d64c377e2ab2856a5b16e3efb7f61d4316ae",
        "d9b67d192e0367c803f39e1a7e82ca14a651350aae617e8f",
        "1ce94335607c304ac29e7defbd9ca01f596f927224cdecf6c",
        "10000000000000000000000015aab561b005413ccd4ee99d5",
    ]);
    pub const SECT233K1: Parameters = curve(&[233, 74, 0], 4, [
        "0", "1",
        "17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126",
        "1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3",
        "8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf",
    ]);
    pub const SECT233R1: Parameters = curve(&[233, 74, 0], 2, [
        "1", "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad",
        "fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b",
        "1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052",
        "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
    ]);
    pub const SECT239K1: Parameters = curve(&[239, 158, 0], 4, [
        "0", "1",
        "29a0b6a887a983e9730988a68727a8b2d126c44cc2cc7b2a6555193035dc",
        "76310804f12e549bdb011c103089e73510acb275fc312a5dc6b76553f0ca",
        "2000000000000000000000000000005a79fec67cb6e91f1c1da800e478a5",
    ]);
    pub const SECT283K1: Parameters = curve(&[283, 12, 7, 5, 0], 4, [
        "0", "1",
        "503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836",
        "1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259",
        "1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61",
    ]);
    pub const SECT283R1: Parameters = curve(&[283, 12, 7, 5, 0], 2, [
        "1", "27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5",
        "5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053",
        "3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4",
        "3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307",
    ]);
    pub const SECT409K1: Parameters = curve(&[409, 87, 0], 4, [
        "0", "1",
        "60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5aaaa62ee222eb1b35540cfe9023746",
        "1e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da5f6c42e9c55215aa9ca27a5863ec48d8e0286b",
        "7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec4557d5ed3e3e7ca5b4b5c83b8e01e5fcf",
    ]);
    pub const SECT409R1: Parameters = curve(&[409, 87, 0], 2, [
        "1",
        "21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272822f6cd57a55aa4f50ae317b13545f",
        "15d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868a1180515603aeab60794e54bb7996a7",
        "61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38514f1fdf4b4f40d2181b3681c364ba0273c706",
        "10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5fa47c3c9e052f838164cd37d9a21173",
    ]);
    pub const SECT571K1: Parameters = curve(&[571, 10, 5, 2, 0], 4, [
        "0", "1",
        "26eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca44370958493b205e647da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972",
        "349dc807f4fbf374f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0ac44aea74fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3",
        "20000000000000000000000000000000000000000000000000000000000000000000000131850e1f19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001",
    ]);
    pub const SECT571R1: Parameters = curve(&[571, 10, 5, 2, 0], 2, [
        "1",
        "2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8efa59332be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a",
        "303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f4c0d293cdd711a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19",
        "37bf27342da639b6dccfffeb73d69d78c6c27a6009cbbca1980f8533921e8a684423e43bab08a576291af8f461bb2a8b3531d2f0485c19b16e2f1516e23dd3c1a4827af1b8ac15b",
        "3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe661ce18ff55987308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47",
    ]);
    pub const C2PNB163V1: Parameters = curve(&[163, 8, 2, 1, 0], 2, [
        "72546b5435234a422e0789675f432c89435de5242", "c9517d06d5240d3cff38c74b20b6cd4d6f9dd4d9",
        "7af69989546103d79329fcc3d74880f33bbe803cb",
        "1ec23211b5966adea1d3f87f7ea5848aef0b7ca9f",
        "400000000000000000001e60fc8821cc74daeafc1",
    ]);
    pub const C2PNB163V2: Parameters = curve(&[163, 8, 2, 1, 0], 2, [
        "108b39e77c4b108bed981ed0e890e117c511cf072", "667aceb38af4e488c407433ffae4f1c811638df20",
        "24266e4eb5106d0a964d92c4860e2671db9b6cc5",
        "79f684ddf6684c5cd258b3890021b2386dfd19fc5",
        "3fffffffffffffffffffdf64de1151adbb78f10a7",
    ]);
    pub const C2PNB163V3: Parameters = curve(&[163, 8, 2, 1, 0], 2, [
        "7a526c63d3e25a256a007699f5447e32ae456b50e", "3f7061798eb99e238fd6f1bf95b48feeb4854252b",
        "2f9f87b7c574d0bdecf8a22e6524775f98cdebdcb",
        "5b935590c155e17ea48eb3ff3718b893df59a05d0",
        "3fffffffffffffffffffe1aee140f110aff961309",
    ]);
    pub const C2PNB176V1: Parameters = curve(&[176, 43, 2, 1, 0], 65390, [
        "e4e6db2995065c407d9d39b8d0967b96704ba8e9c90b", "5dda470abe6414de8ec133ae28e9bbd7fcec0ae0fff2",
        "8d16c2866798b600f9f08bb4a8e860f3298ce04a5798",
        "6fa4539c2dadddd6bab5167d61b436e1d92bb16a562c",
        "10092537397eca4f6145799d62b0a19ce06fe26ad",
    ]);
    pub const C2TNB191V1: Parameters = curve(&[191, 9, 0], 2, [
        "2866537b676752636a68f56554e12640276b649ef7526267",
        "2e45ef571f00786f67b0081b9495a3d95462f5de0aa185ec",
        "36b3daf8a23206f9c4f299d7b21a9c369137f2c84ae1aa0d",
        "765be73433b3f95e332932e70ea245ca2418ea0ef98018fb",
        "40000000000000000000000004a20e90c39067c893bbb9a5",
    ]);
    pub const C2TNB191V2: Parameters = curve(&[191, 9, 0], 4, [
        "401028774d7777c7b7666d1366ea432071274f89ff01e718",
        "620048d28bcbd03b6249c99182b7c8cd19700c362c46a01",
        "3809b2b7cc1b28cc5a87926aad83fd28789e81e2c9e3bf10",
        "17434386626d14f3dbf01760d9213a3e1cf37aec437d668a",
        "20000000000000000000000050508cb89f652824e06b8173",
    ]);
    pub const C2TNB191V3: Parameters = curve(&[191, 9, 0], 6, [
        "6c01074756099122221056911c77d77e77a777e7e7e77fcb",
        "71fe1af926cf847989efef8db459f66394d90f32ad3f15e8",
        "375d4ce24fde434489de8746e71786015009e66e38a926dd",
        "545a39176196575d985999366e6ad34ce0a77cd7127b06be",
        "155555555555555555555555610c0b196812bfb6288a3ea3",
    ]);
    pub const C2PNB208W1: Parameters = curve(&[208, 83, 2, 1, 0], 65096, [
        "0", "c8619ed45a62e6212e1160349e2bfa844439fafc2a3fd1638f9e",
        "89fdfbe4abe193df9559ecf07ac0ce78554e2784eb8c1ed1a57a",
        "f55b51a06e78e9ac38a035ff520d8b01781beb1a6bb08617de3",
        "101baf95c9723c57b6c21da2eff2d5ed588bdd5717e212f9d",
    ]);
    pub const C2TNB239V1: Parameters = curve(&[239, 36, 0], 4, [
        "32010857077c5431123a46b808906756f543423e8d27877578125778ac76",
        "790408f2eedaf392b012edefb3392f30f4327c0ca3f31fc383c422aa8c16",
        "57927098fa932e7c0a96d3fd5b706ef7e5f5c156e16b7e7c86038552e91d",
        "61d8ee5077c33fecf6f1a16b268de469c3c7744ea9a971649fc7a9616305",
        "2000000000000000000000000000000f4d42ffe1492a4993f1cad666e447",
    ]);
    pub const C2TNB239V2: Parameters = curve(&[239, 36, 0], 6, [
        "4230017757a767fae42398569b746325d45313af0766266479b75654e65f",
        "5037ea654196cff0cd82b2c14a2fcf2e3ff8775285b545722f03eacdb74b",
        "28f9d04e900069c8dc47a08534fe76d2b900b7d7ef31f5709f200c4ca205",
        "5667334c45aff3b5a03bad9dd75e2c71a99362567d5453f7fa6e227ec833",
        "1555555555555555555555555555553c6f2885259c31e3fcdf154624522d",
    ]);
    pub const C2TNB239V3: Parameters = curve(&[239, 36, 0], 10, [
        "1238774666a67766d6676f778e676b66999176666e687666d8766c66a9f",
        "6a941977ba9f6a435199acfc51067ed587f519c5ecb541b8e44111de1d40",
        "70f6e9d04d289c4e89913ce3530bfde903977d42b146d539bf1bde4e9c92",
        "2e5a0eaf6e5e1305b9004dce5c0ed7fe59a35608f33837c816d80b79f461",
        "cccccccccccccccccccccccccccccac4912d2d9df903ef9888b8a0e4cff",
    ]);
    pub const C2PNB272W1: Parameters = curve(&[272, 56, 3, 1, 0], 65286, [
        "91a091f03b5fba4ab2ccf49c4edd220fb028712d42be752b2c40094dbacdb586fb20",
        "7167efc92bb2e3ce7c8aaaff34e12a9c557003d7c73a6faf003f99f6cc8482e540f7",
        "6108babb2ceebcf787058a056cbe0cfe622d7723a289e08a07ae13ef0d10d171dd8d",
        "10c7695716851eef6ba7f6872e6142fbd241b830ff5efcaceccab05e02005dde9d23",
        "100faf51354e0e39e4892df6e319c72c8161603fa45aa7b998a167b8f1e629521",
    ]);
    pub const C2PNB304W1: Parameters = curve(&[304, 11, 2, 1, 0], 65070, [
        "fd0d693149a118f651e6dce6802085377e5f882d1b510b44160074c1288078365a0396c8e681",
        "bddb97e555a50a908e43b01c798ea5daa6788f1ea2794efcf57166b8c14039601e55827340be",
        "197b07845e9be2d96adb0f5f3c7f2cffbd7a3eb8b6fec35c7fd67f26ddf6285a644f740a2614",
        "e19fbeb76e0da171517ecf401b50289bf014103288527a9b416a105e80260b549fdc1b92c03b",
        "101d556572aabac800101d556572aabac8001022d5c91dd173f8fb561da6899164443051d",
    ]);
    pub const C2TNB359V1: Parameters = curve(&[359, 68, 0], 76, [
        "5667676a654b20754f356ea92017d946567c46675556f19556a04616b567d223a5e05656fb549016a96656a557",
        "2472e2d0197c49363f1fe7f5b6db075d52b6947d135d8ca445805d39bc345626089687742b6329e70680231988",
        "3c258ef3047767e7ede0f1fdaa79daee3841366a132e163aced4ed2401df9c6bdcde98e8e707c07a2239b1b097",
        "53d7e08529547048121e9c95f3791dd804963948f34fae7bf44ea82365dc7868fe57e4ae2de211305a407104bd",
        "1af286bca1af286bca1af286bca1af286bca1af286bc9fb8f6b85c556892c20a7eb964fe7719e74f490758d3b",
    ]);
    pub const C2PNB368W1: Parameters = curve(&[368, 85, 2, 1, 0], 65392, [
        "e0d2ee25095206f5e2a4f9ed229f1f256e79a0e2b455970d8d0d865bd94778c576d62f0ab7519ccd2a1a906ae30d",
        "fc1217d4320a90452c760a58edcd30c8dd069b3c34453837a34ed50cb54917e1c2112d84d164f444f8f74786046a",
        "1085e2755381dccce3c1557afa10c2f0c0c2825646c5b34a394cbcfa8bc16b22e7e789e927be216f02e1fb136a5f",
        "7b3eb1bddcba62d5d8b2059b525797fc73822c59059c623a45ff3843cee8f87cd1855adaa81e2a0750b80fda2310",
        "10090512da9af72b08349d98a5dd4c7b0532eca51ce03e2d10f3b7ac579bd87e909ae40a6f131e9cfce5bd967",
    ]);
    pub const C2TNB431R1: Parameters = curve(&[431, 120, 0], 10080, [
        "1a827ef00dd6fc0e234caf046c6a5d8a85395b236cc4ad2cf32a0cadbdc9ddf620b0eb9906d0957f6c6feacd615468df104de296cd8f",
        "10d9b4a3d9047d8b154359abfb1b7f5485b04ceb868237ddc9deda982a679a5a919b626d4e50a8dd731b107a9962381fb5d807bf2618",
        "120fc05d3c67a99de161d2f4092622feca701be4f50f4758714e8a87bbf2a658ef8c21e7c5efe965361f6c2999c0c247b0dbd70ce6b7",
        "20d0af8903a96f8d5fa2c255745d3c451b302c9346d9b7e485e7bce41f6b591f3e8f6addcbb0bc4c2f947a7de1a89b625d6a598b3760",
        "340340340340340340340340340340340340340340340340340340323c313fab50589703b5ec68d3587fec60d161cc149c1ad4a91",
    ]);
    pub const WTLS1: Parameters = curve(&[113, 9, 0], 2, [
        "1", "1",
        "1667979a40ba497e5d5c270780617",
        "f44b4af1ecc2630e08785cebcc15",
        "fffffffffffffffdbf91af6dea73",
    ]);
    pub const CURVE2251: Parameters = curve(&[251, 7, 4, 2, 0], 4, [
        "0", "2387",
        "6ad0278d8686f4ba4250b2de565f0a373aa54d9a154abefacb90dc03501d57c",
        "50b1d29dad5616363249f477b05a1592ba16045be1a9f218180c5150abe8573",
        "1fffffffffffffffffffffffffffffff3e3aa131a2e1a8200bef3b9abb767e1",
    ]);
}
