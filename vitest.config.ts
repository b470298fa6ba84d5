import { defineConfig } from 'vitest/config';

const patient = { testTimeout: 180_000, hookTimeout: 300_000 };

/** It imports the official client, which needs Node 22 as the live tests do. */
const OPERATOR = 'examples/operator/operator.test.ts';

export default defineConfig({
  test: {
    // The built package is tested as Node loads it.
    server: { deps: { external: [/\/dist\//, /kubeshape-test-/] } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{test,examples}/**/*.test.ts'],
          exclude: ['test/{live,ecosystem}/**', OPERATOR],
          isolate: false,
          ...patient,
        },
      },
      {
        extends: true,
        test: { name: 'live', include: ['test/live/*.test.ts', OPERATOR], fileParallelism: false, ...patient },
      },
      { extends: true, test: { name: 'ecosystem', include: ['test/ecosystem/*.test.ts'], ...patient } },
      { extends: true, test: { name: 'vscode', include: ['test/ecosystem/vscode/*.test.ts'], ...patient } },
    ],
  },
});
