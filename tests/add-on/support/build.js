export { buildAddOn as setup } from '../../../bindings/build/add-on.js';
