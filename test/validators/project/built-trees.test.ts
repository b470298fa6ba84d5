import { afterAll } from 'vitest';
import { replayed } from '../../support/kustomize.js';
import { removeWorkspaces } from '../../support/workspace.js';
import { testBuiltTrees } from './built-trees.js';

afterAll(removeWorkspaces);

testBuiltTrees(replayed('built-trees'));
