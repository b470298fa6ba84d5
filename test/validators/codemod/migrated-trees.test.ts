import { afterAll } from 'vitest';
import { replayed } from '../../support/kustomize.js';
import { removeWorkspaces } from '../../support/workspace.js';
import { testMigratedTrees } from './migrated-trees.js';

afterAll(removeWorkspaces);

testMigratedTrees(replayed('migrated-trees'));
