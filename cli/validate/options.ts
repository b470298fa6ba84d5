import type { Shape } from '../../validators/core/any-kind.js';
import { UsageError } from '../../validators/core/issue.js';
import { type FeatureGates, NEWEST, targetOf } from '../../validators/core/target.js';
import { show } from '../../validators/core/wording.js';
import { choice, knownRelease, parseFlags } from '../arguments.js';
import { STANDARD_INPUT } from '../inputs/paths.js';
import { type Format, REPORTERS } from '../reporters/index.js';
import { isTerminal } from '../terminal.js';

export interface ValidateOptions {
  paths: string[];
  kubernetes: string;
  featureGates: FeatureGates | undefined;
  as: Shape;
  crds: string[];
  ignoredPaths: string[];
  /** In lower case. */
  ignoredKinds: Set<string>;
  ignoresUnknownKinds: boolean;
  onlyManifests: boolean;
  failsOnWarnings: boolean;
  format: Format;
  quiet: boolean;
  verbose: boolean;
  allowsEmpty: boolean;
}

const FLAGS = {
  kubernetes: { type: 'string', short: 'k', default: `1.${NEWEST}` },
  'feature-gates': { type: 'string', multiple: true },
  as: { type: 'string', default: 'input' },
  crd: { type: 'string', multiple: true },
  ignore: { type: 'string', multiple: true },
  'ignore-kind': { type: 'string', multiple: true },
  'ignore-unknown-kinds': { type: 'boolean', default: false },
  'only-manifests': { type: 'boolean', default: false },
  'fail-on-warnings': { type: 'boolean', default: false },
  output: { type: 'string', short: 'o', default: 'text' },
  quiet: { type: 'boolean', short: 'q', default: false },
  verbose: { type: 'boolean', short: 'v', default: false },
  'allow-empty': { type: 'boolean', default: false },
} as const;

export function validateOptions(args: string[]): ValidateOptions {
  const { values, positionals } = parseFlags(args, FLAGS);
  if (positionals.length === 0 && isTerminal(0)) {
    throw new UsageError('nothing to validate; name files or folders, or "-" for standard input');
  }
  const paths = positionals.length > 0 ? positionals : [STANDARD_INPUT];
  if (paths.includes(STANDARD_INPUT) && values.crd?.includes(STANDARD_INPUT)) {
    throw new UsageError('standard input can be read only once; the CRDs in it apply without --crd');
  }
  return {
    paths,
    kubernetes: knownRelease(values.kubernetes),
    featureGates: gatesOf(values['feature-gates'] ?? []),
    as: choice('--as', values.as, ['input', 'patch', 'output']),
    crds: values.crd ?? [],
    ignoredPaths: values.ignore ?? [],
    ignoredKinds: new Set(values['ignore-kind']?.flatMap((kinds) => kinds.toLowerCase().split(','))),
    ignoresUnknownKinds: values['ignore-unknown-kinds'],
    onlyManifests: values['only-manifests'],
    failsOnWarnings: values['fail-on-warnings'],
    format: choice('--output', values.output, Object.keys(REPORTERS) as Format[]),
    quiet: values.quiet && !values.verbose,
    verbose: values.verbose,
    allowsEmpty: values['allow-empty'],
  };
}

/** As kube-apiserver takes them: `A=true,B=false`. */
function gatesOf(lists: string[]): FeatureGates | undefined {
  const settings = lists.flatMap((list) => list.split(',')).filter((setting) => setting.trim());
  const entries = settings.map((setting): [string, boolean] => {
    const [, name, state] = /^\s*(\w+)\s*=\s*(true|false)\s*$/i.exec(setting) ?? [];
    if (!name) throw new UsageError(`--feature-gates takes Name=true or Name=false, not ${show(setting)}`);
    return [name, state!.toLowerCase() === 'true'];
  });
  return entries.length > 0 ? targetOf({ featureGates: Object.fromEntries(entries) }).gates : undefined;
}
