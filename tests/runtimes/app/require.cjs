const entries = {
  main: require('binary-curves'),
  dstu: require('binary-curves/dstu4145'),
  ecdh: require('binary-curves/ecdh'),
  keys: require('binary-curves/keys'),
  lab: require('binary-curves/lab'),
  node: require('binary-curves/node'),
  tiny: require('binary-curves/tiny-ecdh'),
  webcrypto: require('binary-curves/webcrypto'),
  workers: require('binary-curves/workers'),
};

import('./check.js').then(({ check }) => check(entries)).then((outcomes) => console.log(JSON.stringify(outcomes)));
