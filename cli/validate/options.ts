import type { Shape } from '../../validators/core/any-kind.js';
import { UsageError } from '../../validators/core/issue.js';
import { type FeatureGates, NEWEST, targetOf } from '../../validators/core/target.js';
import { show } from '../../validators/core/wording.js';
import type { CustomKind } from '../../validators/model/crd.js';
import { choice, knownRelease } from '../arguments.js';
import { parseWithConfig, VALIDATE_FLAGS } from '../config.js';
import { contentOf } from '../inputs/input.js';
import { type Ignored, leftOutBy, STANDARD_INPUT } from '../inputs/paths.js';
import { type Format, REPORTERS } from '../reporters/index.js';
import { isTerminal } from '../terminal.js';
import { type IgnoredCode, ignoredCodesOf } from './ignores.js';

export interface ValidateOptions {
  paths: string[];
  kubernetes: string;
  featureGates: FeatureGates | undefined;
  as: Shape;
  crds: string[];
  /** The custom kinds of `--openapi`. */
  servedKinds: CustomKind[];
  cluster: string[];
  sources: boolean;
  leavesOut: Ignored;
  ignoredCodes: IgnoredCode[];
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

export async function validateOptions(args: string[]): Promise<ValidateOptions> {
  const { values, positionals } = await parseWithConfig(args, VALIDATE_FLAGS);
  const { crd: crds = [], cluster = [], openapi } = values;
  if (positionals.length === 0 && isTerminal(0)) {
    throw new UsageError('nothing to validate; name files or folders, or "-" for standard input');
  }
  const paths = positionals.length > 0 ? positionals : [STANDARD_INPUT];
  if ([paths, crds, cluster, [openapi]].filter((list) => list.includes(STANDARD_INPUT)).length > 1) {
    throw new UsageError('standard input can be read only once; the CRDs in it apply without --crd');
  }
  const shape = choice('--as', values.as ?? 'input', ['input', 'patch', 'output']);
  if (shape === 'output' && cluster.length > 0)
    throw new UsageError('--cluster judges writes, and --as output replies; give one of them');
  const served =
    openapi === undefined
      ? undefined
      : (await import('../../generator/standalone/cluster.js')).readOpenApi(
          contentOf(openapi === STANDARD_INPUT ? 0 : openapi),
          openapi,
        );
  return {
    paths,
    kubernetes: knownRelease(values.kubernetes ?? `1.${served?.minor ?? NEWEST}`),
    featureGates: gatesOf(values['feature-gates'] ?? []),
    as: shape,
    crds,
    servedKinds: served?.customs ?? [],
    cluster,
    sources: !!values.sources,
    leavesOut: await leftOutBy(values),
    ignoredKinds: new Set(values['ignore-kind']?.flatMap((kinds) => kinds.toLowerCase().split(','))),
    ignoredCodes: await ignoredCodesOf(values['ignore-code'] ?? []),
    ignoresUnknownKinds: !!values['ignore-unknown-kinds'],
    onlyManifests: !!values['only-manifests'],
    failsOnWarnings: !!values['fail-on-warnings'],
    format: choice('--output', values.output ?? 'text', Object.keys(REPORTERS) as Format[]),
    quiet: !!values.quiet && !values.verbose,
    verbose: !!values.verbose,
    allowsEmpty: !!values['allow-empty'],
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
