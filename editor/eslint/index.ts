/** `kubeshape/eslint`: the API server's verdict on the manifests in JavaScript and TypeScript source. */
import { createRequire } from 'node:module';
import type { ESLint, Linter, Rule, SourceCode } from 'eslint';
import type { Gathered, lint, Problems } from './lint.js';
import type { RuleOptions } from './options.js';
import { hasKey, keyOf } from './syntax.js';

export type { RuleOptions };

const require = createRequire(import.meta.url);

const OPTIONS: Rule.RuleMetaData['schema'] = [
  {
    type: 'object',
    properties: {
      kubernetes: { type: 'string' },
      featureGates: { type: 'object', additionalProperties: { type: 'boolean' } },
      crds: { type: 'array', items: { type: ['string', 'object'] } },
    },
    additionalProperties: false,
  },
];

/** A file is judged once for both rules, with the options that either was given. */
const FILES = new WeakMap<SourceCode, { options: RuleOptions; problems?: Problems }>();

function ruleFor(sort: keyof Problems, description: string): Rule.RuleModule {
  return {
    // The text comes as data, so that ESLint leaves alone any `{{ }}` that it quotes.
    meta: {
      type: 'problem',
      docs: { description },
      hasSuggestions: true,
      schema: OPTIONS,
      messages: { text: '{{text}}' },
    },
    create(context) {
      const { sourceCode } = context;
      if (!sourceCode.text.includes('apiVersion')) return {};
      const file = FILES.get(sourceCode) ?? { options: {} };
      FILES.set(sourceCode, file);
      Object.assign(file.options, context.options[0]);
      const gathered: Gathered = { literals: [], accesses: [] };
      return {
        ObjectExpression: (node) => void gathered.literals.push(node),
        MemberExpression(node) {
          const key = keyOf({ key: node.property, computed: node.computed });
          if (key === 'metadata' || key === 'spec') gathered.accesses.push(node);
        },
        'Program:exit'() {
          if (!gathered.literals.some((literal) => hasKey(literal, 'apiVersion'))) return;
          // The validators are loaded by the first file that may need them.
          file.problems ??= (require('#eslint-lint') as { lint: typeof lint }).lint(gathered, context, file.options);
          for (const problem of file.problems[sort]) context.report(problem);
        },
        // An editor lints the same source again, perhaps with other options.
        Program: () => void FILES.delete(sourceCode),
      };
    },
  };
}

export const meta = { name: 'kubeshape', version: (require('kubeshape/package.json') as { version: string }).version };

export const rules = {
  valid: ruleFor('refusals', 'Report what the API server would refuse in a Kubernetes manifest'),
  'no-warnings': ruleFor('warnings', 'Report what the API server would warn of in a Kubernetes manifest'),
};

const recommended: Linter.Config = {
  name: 'kubeshape/recommended',
  rules: { 'kubeshape/valid': 'error', 'kubeshape/no-warnings': 'warn' },
};

export const configs: { recommended: Linter.Config } = { recommended };

const plugin: ESLint.Plugin & { configs: typeof configs } = { meta, rules, configs };
recommended.plugins = { kubeshape: plugin };

export default plugin;
