// What entry points export of this folder.
export { BinaryCurvesError, type ErrorCode, type Reason } from './errors.js';
