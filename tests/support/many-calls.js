// Prints the memory in use before and after a million calls. Run it with --expose-gc.
// Most calls are cheap ones, or else those whose names match the argument.
const memories = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    // A module that imports a kernel shares that one's memory.
    if (!args[1]) memories.push(instance.exports.memory);
    return instance;
  },
});
const { defineCurve, sect163k1: curve } = await import('binary-curves');
const { definitionWith, ENTRY_POINTS } = await import('./entry-points.js');

const CHEAP = /^(scalar\.(add|negate|reduce)|point\.(add|equals))$/;
const refused = new Uint8Array(curve.lengths.publicKey);
const everything = [
  ...ENTRY_POINTS.map(([name, call, args]) => ({ name, call: () => call(...args) })),
  { name: 'a refusal', call: () => curve.isValidPublicKey(refused) },
  // A module keeps the tables of a bounded number of curves.
  { name: 'a new curve', call: () => defineCurve(definitionWith(curve.keygen().publicKey)).keygen() },
];
const mostly = everything.filter(({ name }) => name.match(process.argv[2] ?? CHEAP));

function run(entries, atLeast) {
  const rounds = Math.ceil(atLeast / entries.length);
  for (let round = 0; round < rounds; round++) for (const { call } of entries) call();
  return rounds * entries.length;
}

function measure() {
  // Array buffers are freed by the collection after the one that finds them.
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const modules = memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
  return { javascript: heapUsed + arrayBuffers, modules };
}

run(everything, 3000);
const before = measure();
const calls = run(everything, 10_000) + run(mostly, 990_000);
console.log(JSON.stringify({ calls, before, after: measure() }));
