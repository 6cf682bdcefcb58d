//! Every operation, declared once. The hosts expand these lists into their exports, and the build into TypeScript.

/// `interface!(points host token)` calls the macro `host` with that token, and then the operations of the group.
///
/// A list starts with the module that has its functions and, in brackets, what the host finds from a call's first
/// field, if anything. Then `name[a, b](c: C)` stands for `fn name(call, curve, a, b, c)`, where `a` and `b` are fields
/// and `c` is an [option](crate::options). The function itself reads the fields of `..rest`.
#[macro_export]
macro_rules! interface {
    // An array of the expansions of all but the lab.
    (* $host:ident $with:tt) => {
        $crate::interface!(* $host $with agreement definition dstu4145 dstu4145_digests dstu4145_definition key_encryption
            key_files node_digests parallel points prepared scalars sha_digests signatures text)
    };
    (* $host:ident $with:tt $($group:ident)+) => { [$($crate::interface!($group $host $with)),+] };

    (agreement $host:ident $with:tt) => { $host! { $with agreement [curve]
        generate_key[random](format: PointFormat);
        public_key[secret_key](format: PointFormat);
        convert_public_key[public_key](format: PointFormat);
        compute_secret[secret_key, public_key](cofactor: Flag);
        shared_point[secret_key, public_key](cofactor: Flag);
        scalar_subtract[a, b]();
    } };
    (parallel $host:ident $with:tt) => { $host! { $with parallel [curve]
        compute_secrets[..pairs](cofactor: Flag);
        split_prepare[secret_key, public_key](cofactor: Flag);
        split_run[job]();
        split_combine[first, second]();
    } };
    (signatures $host:ident $with:tt) => { $host! { $with signatures [curve]
        sign[secret_key, digest, entropy](hash: Option<Hash>, format: SignatureFormat, low_s: Flag, is_message: Flag);
        verify[public_key, digest, signature](hash_first: Option<Hash>, format: SignatureFormat, low_s: Flag);
        convert_signature[signature](from: SignatureFormat, to: SignatureFormat);
    } };
    (prepared $host:ident $with:tt) => { $host! { $with prepared [curve]
        prepare_public_key[public_key]();
        compute_secret_prepared[secret_key, public_key](cofactor: Flag);
        verify_prepared[public_key, digest, signature](hash_first: Option<Hash>, format: SignatureFormat, low_s: Flag);
    } };
    (points $host:ident $with:tt) => { $host! { $with points [curve]
        point_base[]();
        point_from_bytes[encoding]();
        point_to_bytes[point](format: PointFormat);
        point_add[p, q]();
        point_negate[point]();
        point_multiply[point, scalar]();
        point_multiply_base[scalar]();
        point_equals[p, q]();
    } };
    (scalars $host:ident $with:tt) => { $host! { $with scalars [curve]
        scalar_reduce[a]();
        scalar_add[a, b]();
        scalar_multiply[a, b]();
        scalar_negate[a]();
        scalar_invert[a]();
    } };
    (dstu4145 $host:ident $with:tt) => { $host! { $with dstu4145 [curve]
        dstu_generate_key[random]();
        dstu_public_key[secret_key]();
        dstu_compress[public_key]();
        dstu_decompress[compressed]();
        dstu_sign[secret_key, digest, entropy](hash: Dstu4145Hash, is_message: Flag);
        dstu_verify[public_key, digest, signature](hash: Dstu4145Hash, is_message: Flag);
    } };
    (definition $host:ident $with:tt) => { $host! { $with definition []
        encode_curve[exponents, cofactor ..a_b_gx_gy_n]();
        complete_curve[parameters, generator]();
        check_curve[parameters]();
    } };

    (sha_digests $host:ident $with:tt) => { $host! { $with digests []
        digest[state, piece](hash: Hash, is_last: Flag);
    } };
    (dstu4145_digests $host:ident $with:tt) => { $host! { $with digests []
        dstu_digest[state, piece](hash: Dstu4145Hash, is_last: Flag);
    } };
    (node_digests $host:ident $with:tt) => { $host! { $with digests []
        node_digest[state, piece](hash: NodeHash, is_last: Flag);
    } };
    (text $host:ident $with:tt) => { $host! { $with text []
        encode_utf8[utf16]();
        decode_utf8[utf8]();
    } };

    (key_files $host:ident $with:tt) => { $host! { $with key_files []
        read_entries[file]();
        read_key_file[file, expected_curve](rules: FileRules, allow_custom: Flag);
        confirm_key[parameters, public_key ..stated](has_secret_key: Flag);
        read_certificate[file, issuer](rules: FileRules);
        write_key_file[parameters, oid, curve_der, public_key, secret_key](
            structure: Option<SecretKeyType>, format: FileFormat
        );
        dstu_write_key_file[parameters, compressed, secret_key](is_bare: Flag, format: FileFormat);
    } };
    (dstu4145_definition $host:ident $with:tt) => { $host! { $with dstu4145 []
        dstu_complete_curve[parameters, generator]();
    } };
    (key_encryption $host:ident $with:tt) => { $host! { $with key_encryption []
        decrypt_key_file[file, passphrase]();
        decrypt_entries[file, passphrase, key_passphrase]();
        encrypt_key_file[file, passphrase, random](
            structure: SecretKeyType, format: FileFormat, cipher: Cipher, iterations: Option<Count>
        );
    } };

    (lab $host:ident $with:tt) => { $host! { $with lab [lab]
        lab_choose[](
            algorithm: Algorithm, window: Option<Count>, coordinates: Option<Coordinates>, split_at: Option<Count>,
            multiplier: Multiplier, reduction: Option<Reduction>
        );
        lab_options[choice]();
        lab_recode[choice, scalar]();
        lab_multiply[choice, scalar, point]();
        lab_count[choice, scalar, point]();
        lab_split_prepare[choice, scalar, point]();
        lab_split_run[job]();
        lab_split_combine[first, second]();
    } };
}

/// One declaration as a closure, which reads the fields and options and passes them on. The host has bound each
/// option's name to its number.
#[macro_export]
macro_rules! operation {
    ($module:ident [$($found:ident)?] $name:ident [$($field:ident),* $(..$rest:ident)?] ($($option:ident),*)) => {
        &|call $(, $found)?| {
            $(let $field = call.field()?;)*
            $crate::$module::$name(call, $($found,)? $($field,)* $($crate::options::Choice::from_number($option)?),*)
        }
    };
}
