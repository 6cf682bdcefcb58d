/** The start of a module's text in a bundle: 87 pairs of characters, which a minifier may have escaped. */
export const PACKED_MODULE = /["'`](?:\\?[$%&'](?:\\x3[cC]|\\?[(-g])){87}/;
