//! The ten curves in a polynomial basis of DSTU 4145-2002, with the generators that Ukraine's certificates and
//! Bouncy Castle use.

use super::named::{NamedCurve, curve, named};

/// The OID is an alias alone, so that no ECDSA key file states it. After the polynomial and the cofactor come a, b,
/// the generator's x and y, and n.
#[rustfmt::skip]
pub static DSTU_CURVES: [NamedCurve; 10] = [
    named("dstu163", &["1.2.804.2.1.1.1.1.3.1.1.2.0"], "", curve(&[163, 7, 6, 3, 0], 2, [
        "1",
        "5ff6108462a2dc8210ab403925e638a19c1455d21",
        "2e2f85f5dd74ce983a5c4237229daf8a3f35823be",
        "3826f008a8c51d7b95284d9d03ff0e00ce2cd723a",
        "400000000000000000002bec12be2262d39bcf14d",
    ])),
    named("dstu167", &["1.2.804.2.1.1.1.1.3.1.1.2.1"], "", curve(&[167, 6, 0], 2, [
        "1",
        "6ee3ceeb230811759f20518a0930f1a4315a827dac",
        "7a1f6653786a68192803910a3d30b2a2018b21cd54",
        "5f49eb26781c0ec6b8909156d98ed435e45fd59918",
        "3fffffffffffffffffffffb12ebcc7d7f29ff7701f",
    ])),
    named("dstu173", &["1.2.804.2.1.1.1.1.3.1.1.2.2"], "", curve(&[173, 10, 2, 1, 0], 4, [
        "0",
        "108576c80499db2fc16eddf6853bbb278f6b6fb437d9",
        "4d41a619bcc6eadf0448fa22fad567a9181d37389ca",
        "10b51cc12849b234c75e6dd2028bf7ff5c1ce0d991a1",
        "800000000000000000000189b4e67606e3825bb2831",
    ])),
    named("dstu179", &["1.2.804.2.1.1.1.1.3.1.1.2.3"], "", curve(&[179, 4, 2, 1, 0], 2, [
        "1",
        "4a6e0856526436f2f88dd07a341e32d04184572beb710",
        "6ba06fe51464b2bd26dc57f48819ba9954667022c7d03",
        "25fbc363582dcec065080ca8287aaff09788a66dc3a9e",
        "3ffffffffffffffffffffffb981960435fe5ab64236ef",
    ])),
    named("dstu191", &["1.2.804.2.1.1.1.1.3.1.1.2.4"], "", curve(&[191, 9, 0], 2, [
        "1",
        "7bc86e2102902ec4d5890e8b6b4981ff27e0482750fefc03",
        "714114b762f2ff4a7912a6d2ac58b9b5c2fcfe76daeb7129",
        "29c41e568b77c617efe5902f11db96fa9613cd8d03db08da",
        "40000000000000000000000069a779cac1dabc6788f7474f",
    ])),
    named("dstu233", &["1.2.804.2.1.1.1.1.3.1.1.2.5"], "", curve(&[233, 9, 4, 1, 0], 2, [
        "1",
        "6973b15095675534c7cf7e64a21bd54ef5dd3b8a0326aa936ece454d2c",
        "3fcda526b6cdf83ba1118df35b3c31761d3545f32728d003eeb25efe96",
        "9ca8b57a934c54deeda9e54a7bbad95e3b2e91c54d32be0b9df96d8d35",
        "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
    ])),
    named("dstu257", &["1.2.804.2.1.1.1.1.3.1.1.2.6"], "", curve(&[257, 12, 0], 4, [
        "0",
        "1cef494720115657e18f938d7a7942394ff9425c1458c57861f9eea6adbe3be10",
        "2a29ef207d0e9b6c55cd260b306c7e007ac491ca1b10c62334a9e8dcd8d20fb7",
        "10686d41ff744d4449fccf6d8eea03102e6812c93a9d60b978b702cf156d814ef",
        "800000000000000000000000000000006759213af182e987d3e17714907d470d",
    ])),
    named("dstu307", &["1.2.804.2.1.1.1.1.3.1.1.2.7"], "", curve(&[307, 8, 4, 2, 0], 2, [
        "1",
        "393c7f7d53666b5054b5e6c6d3de94f4296c0c599e2e2e241050df18b6090bdc90186904968bb",
        "216ee8b189d291a0224984c1e92f1d16bf75ccd825a087a239b276d3167743c52c02d6e7232aa",
        "5d9306bacd22b7faeb09d2e049c6e2866c5d1677762a8f2f2dc9a11c7f7be8340ab2237c7f2a0",
        "3ffffffffffffffffffffffffffffffffffffffc079c2f3825da70d390fbba588d4604022b7b7",
    ])),
    named("dstu367", &["1.2.804.2.1.1.1.1.3.1.1.2.8"], "", curve(&[367, 21, 0], 2, [
        "1",
        "43fc8ad242b0b7a6f3d1627ad5654447556b47bf6aa4a64b0c2afe42cadab8f93d92394c79a79755437b56995136",
        "324a6eddd512f08c49a99ae0d3f961197a76413e7be81a400ca681e09639b5fe12e59a109f78bf4a373541b3b9a1",
        "1ab597a5b4477f59e39539007c7f977d1a567b92b043a49c6b61984c3fe3481aaf454cd41ba1f051626442b3c10",
        "40000000000000000000000000000000000000000000009c300b75a3fa824f22428fd28ce8812245ef44049b2d49",
    ])),
    named("dstu431", &["1.2.804.2.1.1.1.1.3.1.1.2.9"], "", curve(&[431, 5, 3, 1, 0], 2, [
        "1",
        "3ce10490f6a708fc26dfe8c3d27c4f94e690134d5bff988d8d28aaeaede975936c66bac536b18ae2dc312ca493117daa469c640caf3",
        "1a62ba79d98133a16bbae7ed9a8e03c32e0824d57aef72f88986874e5aae49c27bed49a2a95058068426c2171e99fd3b43c5947c857d",
        "70b5e1e14031c1f70bbefe96bdde66f451754b4ca5f48da241f331aa396b8d1839a855c1769b1ea14ba53308b5e2723724e090e02db9",
        "3fffffffffffffffffffffffffffffffffffffffffffffffffffffba3175458009a8c0a724f02f81aa8a1fcbaf80d90c7a95110504cf",
    ])),
];
