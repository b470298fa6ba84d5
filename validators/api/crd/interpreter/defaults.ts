import type { JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';
import type { Report } from '../../../core/report.js';
import { unknownFields } from './collection-limits.js';
import { joined, reportFaults } from './faults.js';
import { schemaCheck } from './schema-check.js';

/** Checks a schema's `default` as the server does, less the CEL rules: as it is written, with no defaults of its own. */
export function valueFitsSchema(value: unknown, at: Report, schema: JSONSchemaProps): void {
  const check = schemaCheck(schema, { decoded: false, partial: false, verbatim: true });
  reportFaults(joined(unknownFields(value, schema), check?.(value, at.minor)), at);
}
