/* The C functions on secrets, with the exports of plain-wasm/src/lib.rs, for traces.test.js. */
#include <binary_curves.h>
#include <emscripten.h>

static struct {
  char curve_name[32];
  uint8_t key[128], peer[80], message[8];
} in;
static uint8_t out[BC_MAX_PUBLIC_KEY_LENGTH];

#define CURVE bc_curve_by_name(in.curve_name)
#define KEY in.key, sizeof in.key
#define PEER in.peer, bc_public_key_length(CURVE, BC_COMPRESSED)

EMSCRIPTEN_KEEPALIVE void *input(void) { return &in; }

EMSCRIPTEN_KEEPALIVE int run_public_key(void) { return bc_get_public_key(CURVE, KEY, BC_HYBRID, out, sizeof out); }

EMSCRIPTEN_KEEPALIVE int run_diffie_hellman(void) {
  return bc_compute_secret(CURVE, KEY, PEER, out, sizeof out) || bc_compute_secret_cofactor(CURVE, KEY, PEER, out, sizeof out);
}

EMSCRIPTEN_KEEPALIVE int run_sign(void) {
  return bc_sign(CURVE, KEY, BC_SHA256, in.message, sizeof in.message, out, sizeof out);
}
