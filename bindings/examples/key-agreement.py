"""Key agreement and a signature in Python, through the shared library of `npm run build:c`.

    python3 key-agreement.py target/c/shared/libbinary_curves.so
"""

import ctypes
import os
import sys
from ctypes import c_char_p, c_int, c_size_t, c_void_p

# From binary_curves.h.
OK, SIGNATURE_ENCODING, SIGNATURE_MISMATCH = 0, 30, 31
COMPRESSED, SHA256, MAX_DER_SIGNATURE_LENGTH = 1, 256, 153


class Curve:
    """Keys and secrets are bytes, points are as in SEC 1, and signatures are DER, as OpenSSL's are."""

    def __init__(self, library_path: str, name: str):
        self._library = ctypes.CDLL(os.path.abspath(library_path))
        self._library.bc_curve_by_name.restype = c_void_p
        self._library.bc_error_message.restype = c_char_p
        self._curve = c_void_p(self._library.bc_curve_by_name(name.encode()))
        if not self._curve:
            raise ValueError(f"unknown curve: {name}")

    def generate_secret_key(self) -> bytes:
        return self._fill("generate_secret_key", self._length("secret_key"))

    def public_key(self, secret_key: bytes) -> bytes:
        return self._fill("get_public_key", self._length("public_key", COMPRESSED), secret_key, c_int(COMPRESSED))

    def compute_secret(self, secret_key: bytes, public_key: bytes) -> bytes:
        return self._fill("compute_secret", self._length("shared_secret"), secret_key, public_key)

    def sign(self, secret_key: bytes, message: bytes) -> bytes:
        signature = self._fill("sign", self._length("signature"), secret_key, c_int(SHA256), message)
        der, written = ctypes.create_string_buffer(MAX_DER_SIGNATURE_LENGTH), c_size_t()
        self._call("signature_to_der", signature, der, ctypes.pointer(written))
        return der.raw[: written.value]

    def verify(self, public_key: bytes, message: bytes, der: bytes) -> bool:
        signature = ctypes.create_string_buffer(self._length("signature"))
        if self._call("signature_from_der", der, signature, allowed=SIGNATURE_ENCODING) != OK:
            return False
        return self._call("verify", public_key, c_int(SHA256), message, signature, allowed=SIGNATURE_MISMATCH) == OK

    def _length(self, of: str, *options: int) -> int:
        function = self._library[f"bc_{of}_length"]
        function.restype = c_size_t
        return function(self._curve, *options)

    def _fill(self, name: str, length: int, *arguments) -> bytes:
        out = ctypes.create_string_buffer(length)
        self._call(name, *arguments, out)
        return out.raw

    def _call(self, name: str, *arguments, allowed: int = OK) -> int:
        """C takes each buffer as a pointer and a length."""
        flat = []
        for argument in arguments:
            if isinstance(argument, (bytes, ctypes.Array)):
                flat += [argument, c_size_t(len(argument))]
            elif isinstance(argument, (c_int, ctypes.POINTER(c_size_t))):
                flat.append(argument)
            else:
                raise TypeError(f"expected bytes, got {type(argument).__name__}")
        result = self._library[f"bc_{name}"](self._curve, *flat)
        if result not in (OK, allowed):
            raise ValueError(self._library.bc_error_message(result).decode())
        return result


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    curve = Curve(sys.argv[1], "sect283k1")
    # The example key of RFC 6979, A.2.10. A real key comes from generate_secret_key, as Bob's does.
    alice = bytes.fromhex("006a0777356e87b89ba1ed3a3d845357be332173c8f7a65bdc7db4fab3c4cc79acc8194e")
    bob = curve.generate_secret_key()
    print("Alice's public key:", curve.public_key(alice).hex())
    print("Bob's public key:", curve.public_key(bob).hex())
    print("Alice computes:", curve.compute_secret(alice, curve.public_key(bob)).hex())
    print("Bob computes:", curve.compute_secret(bob, curve.public_key(alice)).hex())

    signature = curve.sign(alice, b"sample")
    print("Alice's signature:", signature.hex())
    print("It verifies:", curve.verify(curve.public_key(alice), b"sample", signature))
    print("For another message:", curve.verify(curve.public_key(alice), b"other", signature))
