/** CEL as Kubernetes has it. Whatever must stay small gets it as a `Cel` from its caller. */

import type { Cel } from '../core/cel.js';
import { checkExpressions, syntaxFault } from './expressions.js';
import { policy } from './policy.js';
import { checkRules } from './schema-rules.js';
import { validations } from './validations.js';

export type { Cel };

export const cel: Cel = { parse: syntaxFault, checkExpressions, checkRules, validations, policy };
