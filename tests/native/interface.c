/* The promises of binary_curves.h, one by one. Prints each curve's results for c.test.js to give to OpenSSL. */
#include <binary_curves.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                        \
  do {                                                           \
    if (!(condition)) {                                          \
      fprintf(stderr, "line %d: not %s\n", __LINE__, #condition); \
      exit(EXIT_FAILURE);                                        \
    }                                                            \
  } while (0)
#define OK(call) EXPECT((call) == BC_OK)

/* The call gives this code, whose message has these words, and leaves `out` alone. */
#define FAILS(call, code, words)                                     \
  do {                                                               \
    memset(out, 0xa5, sizeof out);                                   \
    EXPECT((call) == BC_ERROR_##code);                               \
    EXPECT(strstr(bc_error_message(BC_ERROR_##code), words));        \
    for (size_t at = 0; at < sizeof out; at++) EXPECT(out[at] == 0xa5); \
  } while (0)

static const uint8_t message[] = {'a', 'b', 'c'};
static const uint8_t sha1_of_message[] = {0xa9, 0x99, 0x3e, 0x36, 0x47, 0x06, 0x81, 0x6a, 0xba, 0x3e,
                                          0x25, 0x71, 0x78, 0x50, 0xc2, 0x6c, 0x9c, 0xd0, 0xd8, 0x9d};
static const bc_hash hashes[] = {BC_SHA1, BC_SHA224, BC_SHA256, BC_SHA384, BC_SHA512};

static uint8_t secret[BC_MAX_SECRET_KEY_LENGTH], peer_secret[BC_MAX_SECRET_KEY_LENGTH];
static uint8_t own[BC_MAX_PUBLIC_KEY_LENGTH], peer[BC_MAX_PUBLIC_KEY_LENGTH];
static uint8_t signature[BC_MAX_SIGNATURE_LENGTH], out[200];
static size_t secret_length, public_length, shared_length, signature_length;

static void print(const uint8_t *bytes, size_t length) {
  printf(" ");
  for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
}

static void make_keys(const bc_curve *curve) {
  secret_length = bc_secret_key_length(curve);
  public_length = bc_public_key_length(curve, BC_UNCOMPRESSED);
  shared_length = bc_shared_secret_length(curve);
  signature_length = bc_signature_length(curve);
  OK(bc_generate_secret_key(curve, secret, sizeof secret));
  OK(bc_generate_secret_key(curve, peer_secret, secret_length));
  EXPECT(memcmp(secret, peer_secret, secret_length) != 0);
  OK(bc_get_public_key(curve, secret, secret_length, BC_UNCOMPRESSED, own, sizeof own));
  OK(bc_get_public_key(curve, peer_secret, secret_length, BC_UNCOMPRESSED, peer, public_length));
  OK(bc_sign(curve, secret, secret_length, BC_SHA1, message, 3, signature, sizeof signature));
}

static void print_results(const bc_curve *curve) {
  EXPECT(bc_curve_by_name(bc_curve_name(curve)) == curve);
  make_keys(curve);
  printf("%s", bc_curve_name(curve));
  print(secret, secret_length);
  print(peer, public_length);
  for (bc_point_format format = BC_UNCOMPRESSED; format <= BC_HYBRID; format++) {
    OK(bc_convert_public_key(curve, own, public_length, format, out, sizeof out));
    OK(bc_validate_public_key(curve, out, bc_public_key_length(curve, format)));
    print(out, bc_public_key_length(curve, format));
  }

  uint8_t shared[BC_MAX_SHARED_SECRET_LENGTH];
  OK(bc_compute_secret(curve, secret, secret_length, peer, public_length, shared, sizeof shared));
  print(shared, shared_length);

  for (size_t i = 0; i < sizeof hashes / sizeof *hashes; i++) {
    uint8_t der[BC_MAX_DER_SIGNATURE_LENGTH];
    size_t written = 0;
    OK(bc_sign(curve, secret, secret_length, hashes[i], message, 3, signature, sizeof signature));
    OK(bc_verify(curve, own, public_length, hashes[i], message, 3, signature, signature_length));
    OK(bc_signature_to_der(curve, signature, signature_length, der, sizeof der, &written));
    OK(bc_signature_from_der(curve, der, written, out, sizeof out));
    EXPECT(memcmp(out, signature, signature_length) == 0);
    print(der, written);
  }
  printf("\n");
}

static void check_names(const bc_curve *curve) {
  EXPECT(bc_curve_by_name("k-283") == curve && bc_curve_by_name("1.3.132.0.16") == curve);
  EXPECT(!bc_curve_by_name("P-256") && !bc_curve_by_name("") && !bc_curve_by_name("\xff") && !bc_curve_by_name(NULL));
  EXPECT(!bc_curve_name(NULL) && !bc_curve_at(SIZE_MAX));
  EXPECT(bc_security_bits(curve) == 128 && bc_security_bits(NULL) == 0);
  EXPECT(!bc_secret_key_length(NULL) && !bc_shared_secret_length(NULL) && !bc_signature_length(NULL));
  EXPECT(!bc_public_key_length(NULL, BC_COMPRESSED) && !bc_public_key_length(curve, 3));
  EXPECT(strcmp(bc_error_message(BC_OK), "success") == 0 && strstr(bc_error_message(-1), "not a result"));
  EXPECT(strstr(bc_error_message(BC_ERROR_NO_RANDOMNESS), "random") && strstr(bc_error_message(BC_ERROR_INTERNAL), "bug"));
}

static void check_variants(const bc_curve *curve) {
  uint8_t expected[BC_MAX_SIGNATURE_LENGTH];
  uint8_t three[BC_MAX_SECRET_KEY_LENGTH] = {0}, times_cofactor[BC_MAX_SECRET_KEY_LENGTH] = {0};
  three[secret_length - 1] = 3;
  times_cofactor[secret_length - 1] = 12;
  EXPECT(bc_compute_secret(curve, &three[secret_length - 1], 1, peer, public_length, out, sizeof out) == BC_ERROR_SECRET_KEY_LENGTH);
  OK(bc_compute_secret(curve, times_cofactor, secret_length, peer, public_length, expected, sizeof expected));
  OK(bc_compute_secret_cofactor(curve, three, secret_length, peer, public_length, out, sizeof out));
  EXPECT(memcmp(out, expected, shared_length) == 0);

  OK(bc_sign_prehashed(curve, secret, secret_length, BC_SHA1, sha1_of_message, 20, out, sizeof out));
  EXPECT(memcmp(out, signature, signature_length) == 0);
  OK(bc_verify_prehashed(curve, own, public_length, BC_SHA1, sha1_of_message, 20, signature, signature_length));

  OK(bc_sign(curve, secret, secret_length, BC_SHA256, NULL, 0, out, sizeof out));
  OK(bc_verify(curve, own, public_length, BC_SHA256, message, 0, out, signature_length));
}

static void check_overlap(const bc_curve *curve) {
  uint8_t expected[BC_MAX_SHARED_SECRET_LENGTH];
  OK(bc_compute_secret(curve, secret, secret_length, peer, public_length, expected, sizeof expected));
  for (size_t offset = 0; offset < secret_length + public_length; offset += 7) {
    memset(out, 0xa5, sizeof out);
    memcpy(out, secret, secret_length);
    memcpy(out + secret_length, peer, public_length);
    OK(bc_compute_secret(curve, out, secret_length, out + secret_length, public_length, out + offset, sizeof out - offset));
    EXPECT(memcmp(out + offset, expected, shared_length) == 0 && out[sizeof out - 1] == 0xa5);
  }
  memcpy(out, message, 3);
  OK(bc_sign(curve, secret, secret_length, BC_SHA1, out, 3, out, sizeof out));
  EXPECT(memcmp(out, signature, signature_length) == 0);
}

static void check_arguments(const bc_curve *curve) {
  size_t written = 0;
  FAILS(bc_generate_secret_key(NULL, out, sizeof out), UNKNOWN_CURVE, "curve is NULL");
  FAILS(bc_generate_secret_key((const bc_curve *)message, out, sizeof out), UNKNOWN_CURVE, "curve");
  FAILS(bc_generate_secret_key(curve, NULL, sizeof out), INVALID_ARGUMENT, "NULL");
  FAILS(bc_compute_secret(curve, NULL, 1, peer, public_length, out, sizeof out), INVALID_ARGUMENT, "NULL");
  FAILS(bc_compute_secret(curve, secret, secret_length, NULL, 1, out, sizeof out), INVALID_ARGUMENT, "NULL");
  FAILS(bc_sign(curve, secret, secret_length, BC_SHA1, message, SIZE_MAX, out, sizeof out), INVALID_ARGUMENT, "long");
  FAILS(bc_sign(curve, secret, secret_length, 0, message, 3, out, sizeof out), INVALID_ARGUMENT, "hash");
  FAILS(bc_get_public_key(curve, secret, secret_length, -1, out, sizeof out), INVALID_ARGUMENT, "format");
  FAILS(bc_signature_to_der(curve, signature, signature_length, out, sizeof out, NULL), INVALID_ARGUMENT, "NULL");

  FAILS(bc_generate_secret_key(curve, out, secret_length - 1), BUFFER_TOO_SMALL, "shorter");
  FAILS(bc_get_public_key(curve, secret, secret_length, BC_HYBRID, out, public_length - 1), BUFFER_TOO_SMALL, "shorter");
  FAILS(bc_compute_secret(curve, secret, secret_length, peer, public_length, out, shared_length - 1), BUFFER_TOO_SMALL, "shorter");
  FAILS(bc_sign(curve, secret, secret_length, BC_SHA1, message, 3, out, signature_length - 1), BUFFER_TOO_SMALL, "shorter");
  FAILS(bc_signature_to_der(curve, signature, signature_length, out, 8, &written), BUFFER_TOO_SMALL, "shorter");
  EXPECT(written == 0);
}

static void check_refusals(const bc_curve *curve) {
  uint8_t bad[200] = {0};
#define AGREE(length) bc_compute_secret(curve, secret, secret_length, bad, length, out, sizeof out)
  FAILS(bc_get_public_key(curve, NULL, 0, BC_COMPRESSED, out, sizeof out), SECRET_KEY_LENGTH, "128 bytes");
  FAILS(bc_get_public_key(curve, secret, secret_length - 9, BC_COMPRESSED, out, sizeof out), SECRET_KEY_LENGTH, "8 bytes shorter");
  FAILS(bc_get_public_key(curve, bad, secret_length, BC_COMPRESSED, out, sizeof out), SECRET_KEY_RANGE, "n - 1");
  FAILS(AGREE(1), PUBLIC_KEY_INFINITY, "infinity");
  FAILS(bc_verify(curve, own, public_length, BC_SHA1, message, 3, bad, signature_length), SIGNATURE_ENCODING, "form");
  FAILS(bc_signature_from_der(curve, bad, 8, out, sizeof out), SIGNATURE_ENCODING, "form");
  FAILS(bc_verify(curve, own, public_length, BC_SHA1, message, 2, signature, signature_length), SIGNATURE_MISMATCH, "match");
  FAILS(bc_sign_prehashed(curve, secret, secret_length, BC_SHA256, bad, 20, out, sizeof out), DIGEST_LENGTH, "digest");

  bad[0] = 4, bad[public_length - 1] = 1; /* (0, 1), of order 2 */
  FAILS(AGREE(public_length), PUBLIC_KEY_OUTSIDE_SUBGROUP, "subgroup");
  FAILS(AGREE(public_length - 1), PUBLIC_KEY_LENGTH, "length");
  bad[public_length - 1] = 2;
  FAILS(AGREE(public_length), PUBLIC_KEY_NOT_ON_CURVE, "not a point");
  FAILS(bc_validate_public_key(curve, bad, public_length), PUBLIC_KEY_NOT_ON_CURVE, "not a point");
  bad[1] = 0xff;
  FAILS(AGREE(public_length), PUBLIC_KEY_COORDINATE, "more bits");
  OK(bc_convert_public_key(curve, peer, public_length, BC_HYBRID, bad, sizeof bad));
  bad[0] ^= 1;
  FAILS(AGREE(public_length), PUBLIC_KEY_HYBRID_BIT, "hybrid");
  bad[0] = 5;
  FAILS(AGREE(public_length), PUBLIC_KEY_PREFIX, "first byte");
}

int main(void) {
  for (size_t i = 0; bc_curve_at(i); i++) print_results(bc_curve_at(i));
  const bc_curve *curve = bc_curve_by_name("sect283k1");
  make_keys(curve);
  check_names(curve);
  check_variants(curve);
  check_overlap(curve);
  check_arguments(curve);
  check_refusals(curve);
  return EXIT_SUCCESS;
}
