export { buildAddOn as setup } from '../../../bindings/build/index.js';
