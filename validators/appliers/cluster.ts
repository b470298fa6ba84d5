/** The cluster as the appliers use it. */
export {
  ApiServer,
  type FieldSet,
  fieldsOf,
  LAST_APPLIED,
  type ManagerEntry,
  type Request,
  type Resource,
  union,
} from '../cluster/index.js';
