/** The strict types with TypeScript 5. */
import { afterAll } from 'vitest';
import { testStrictTypes } from '../support/strict-types.js';
import { removeWorkspaces } from '../support/workspace.js';
import { installed } from './packages.js';

afterAll(removeWorkspaces);

testStrictTypes({ compiler: installed('typescript5') });
