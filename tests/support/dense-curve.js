// sect163k1's equation, modulo a polynomial of 87 terms whose second is x^162.
const POLYNOMIAL = 0xd6a107b75677f6cbdcc22af58be6521cc3e2434e3n;

export const DENSE_CURVE = {
  name: 'a dense polynomial',
  poly: Array.from({ length: 164 }, (_, index) => 163 - index).filter((bit) => (POLYNOMIAL >> BigInt(bit)) & 1n),
  a: '1',
  b: '1',
  gx: '02bc4c5b79c34719958539500c442a86447a8dfa39',
  gy: '005fb60d595e30033c50298659fbe3ef4031ad2cb7',
  n: '04000000000000000000020108a2e0cc0d99f8a5ef',
  h: 2,
};
