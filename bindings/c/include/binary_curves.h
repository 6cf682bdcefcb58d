/*
 * binary-curves: constant-time ECDH and ECDSA on elliptic curves over binary fields.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Rules for every function:
 * - An `int` result is BC_OK (0) or one of the BC_ERROR codes.
 * - A pointer comes with the number of bytes behind it, and may be NULL only if that number is 0.
 * - `out` may be longer than the result, which goes at its start. It may overlap any input.
 *   On failure nothing is written.
 * - Any thread may call at any time. There is nothing to set up and nothing to free.
 */
#ifndef BINARY_CURVES_H
#define BINARY_CURVES_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Results. A later release may add codes, but never changes these. */
enum {
  BC_OK = 0,
  BC_ERROR_INVALID_ARGUMENT = 1, /* a NULL buffer, an impossible length, or an unknown hash or format */
  BC_ERROR_UNKNOWN_CURVE = 2,    /* `curve` is NULL, or did not come from this library */
  BC_ERROR_BUFFER_TOO_SMALL = 3,
  BC_ERROR_DIGEST_LENGTH = 4,
  BC_ERROR_NO_RANDOMNESS = 5,
  BC_ERROR_INTERNAL = 6, /* a bug in this library */

  BC_ERROR_SECRET_KEY_LENGTH = 10,
  BC_ERROR_SECRET_KEY_RANGE = 11,

  BC_ERROR_PUBLIC_KEY_LENGTH = 20,
  BC_ERROR_PUBLIC_KEY_PREFIX = 21,
  BC_ERROR_PUBLIC_KEY_COORDINATE = 22,
  BC_ERROR_PUBLIC_KEY_NOT_ON_CURVE = 23,
  BC_ERROR_PUBLIC_KEY_HYBRID_BIT = 24,
  BC_ERROR_PUBLIC_KEY_OUTSIDE_SUBGROUP = 25,
  BC_ERROR_PUBLIC_KEY_INFINITY = 26,

  BC_ERROR_SIGNATURE_ENCODING = 30,
  BC_ERROR_SIGNATURE_MISMATCH = 31
};

/* The cause of a result, in a sentence that lives as long as the program. Never NULL. */
const char *bc_error_message(int code);

/* The point formats of SEC 1 and X9.62. Public keys are read in any of them. */
typedef int bc_point_format;
enum { BC_UNCOMPRESSED = 0, BC_COMPRESSED = 1, BC_HYBRID = 2 };

typedef int bc_hash;
enum { BC_SHA1 = 1, BC_SHA224 = 224, BC_SHA256 = 256, BC_SHA384 = 384, BC_SHA512 = 512 };

/* Enough for any curve. */
#define BC_MAX_SECRET_KEY_LENGTH 72
#define BC_MAX_PUBLIC_KEY_LENGTH 145
#define BC_MAX_SHARED_SECRET_LENGTH 72
#define BC_MAX_SIGNATURE_LENGTH 144
#define BC_MAX_DER_SIGNATURE_LENGTH 153

/* Curves live as long as the program. */
typedef struct bc_curve bc_curve;

/* Finds "sect283k1", "K-283", "nistk283" or "1.3.132.0.16", in any letter case. NULL if unknown. */
const bc_curve *bc_curve_by_name(const char *name);
/* Lists the curves, from index 0. NULL after the last. */
const bc_curve *bc_curve_at(size_t index);
/* The standard name. NULL if `curve` is NULL. */
const char *bc_curve_name(const bc_curve *curve);

/* These give 0 for a NULL curve or an unknown format. Lengths are in bytes. */
size_t bc_security_bits(const bc_curve *curve);
size_t bc_secret_key_length(const bc_curve *curve);
size_t bc_public_key_length(const bc_curve *curve, bc_point_format format);
size_t bc_shared_secret_length(const bc_curve *curve);
size_t bc_signature_length(const bc_curve *curve);

/*
 * Writes bc_secret_key_length() bytes, from the system's random source. A secret key is a big-endian
 * integer from 1 to n - 1. The functions below also read one that is up to 8 bytes shorter, or
 * zero-padded up to 128 bytes.
 */
int bc_generate_secret_key(const bc_curve *curve, uint8_t *out, size_t out_length);

/* Writes bc_public_key_length() bytes. */
int bc_get_public_key(const bc_curve *curve, const uint8_t *secret_key, size_t secret_key_length,
                      bc_point_format format, uint8_t *out, size_t out_length);

/*
 * Checks the length, the prefix, the coordinates, the curve's equation and the subgroup.
 * Every function that takes a public key does the same.
 */
int bc_validate_public_key(const bc_curve *curve, const uint8_t *public_key, size_t public_key_length);

/* Writes bc_public_key_length() bytes. */
int bc_convert_public_key(const bc_curve *curve, const uint8_t *public_key, size_t public_key_length,
                          bc_point_format format, uint8_t *out, size_t out_length);

/*
 * Writes the bc_shared_secret_length() bytes of x(d * Q), as OpenSSL does.
 * Pass them through a key derivation function before use.
 */
int bc_compute_secret(const bc_curve *curve, const uint8_t *secret_key, size_t secret_key_length,
                      const uint8_t *public_key, size_t public_key_length, uint8_t *out, size_t out_length);

/* The same for x(h * d * Q): the cofactor Diffie-Hellman of NIST SP 800-56A. */
int bc_compute_secret_cofactor(const bc_curve *curve, const uint8_t *secret_key, size_t secret_key_length,
                               const uint8_t *public_key, size_t public_key_length, uint8_t *out,
                               size_t out_length);

/* Deterministic ECDSA (RFC 6979). Writes bc_signature_length() bytes: r, then s. */
int bc_sign(const bc_curve *curve, const uint8_t *secret_key, size_t secret_key_length, bc_hash hash,
            const uint8_t *message, size_t message_length, uint8_t *out, size_t out_length);

/* The same for a message that `hash` has already digested. */
int bc_sign_prehashed(const bc_curve *curve, const uint8_t *secret_key, size_t secret_key_length, bc_hash hash,
                      const uint8_t *digest, size_t digest_length, uint8_t *out, size_t out_length);

/* BC_OK, which is 0, means that the signature is good. Any other result means that it must be refused. */
int bc_verify(const bc_curve *curve, const uint8_t *public_key, size_t public_key_length, bc_hash hash,
              const uint8_t *message, size_t message_length, const uint8_t *signature, size_t signature_length);

/* The same for a message that `hash` has already digested. */
int bc_verify_prehashed(const bc_curve *curve, const uint8_t *public_key, size_t public_key_length, bc_hash hash,
                        const uint8_t *digest, size_t digest_length, const uint8_t *signature,
                        size_t signature_length);

/* Writes the DER form that OpenSSL and X.509 use, and its length, which varies, to `written`. */
int bc_signature_to_der(const bc_curve *curve, const uint8_t *signature, size_t signature_length, uint8_t *out,
                        size_t out_length, size_t *written);

/* Reads strict DER, and writes bc_signature_length() bytes. */
int bc_signature_from_der(const bc_curve *curve, const uint8_t *der, size_t der_length, uint8_t *out,
                          size_t out_length);

#ifdef __cplusplus
}
#endif

#endif
