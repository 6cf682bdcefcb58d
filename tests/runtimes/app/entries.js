export * as main from 'binary-curves';
export * as dstu from 'binary-curves/dstu4145';
export * as keys from 'binary-curves/keys';
export * as lab from 'binary-curves/lab';
export * as node from 'binary-curves/node';
export * as tiny from 'binary-curves/tiny-ecdh';
export * as webcrypto from 'binary-curves/webcrypto';
export * as workers from 'binary-curves/workers';
