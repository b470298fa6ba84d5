import { host, openApiOf } from '../../host/index.js';
import { UsageError } from '../../validators/core/issue.js';
import { CONFIG_KEYS, choice, type Settings, STANDARD_INPUT, settingsOf } from '../../validators/project/index.js';
import { knownRelease } from '../arguments.js';
import { parseWithConfig } from '../config.js';
import { type Format, REPORTERS } from '../reporters/index.js';
import { isTerminal } from '../terminal.js';

const { paths: _paths, ...FLAGS } = CONFIG_KEYS;

export interface ValidateOptions extends Settings {
  paths: string[];
  failsOnWarnings: boolean;
  format: Format;
  quiet: boolean;
  verbose: boolean;
}

export async function validateOptions(args: string[]): Promise<ValidateOptions> {
  const { values, positionals } = await parseWithConfig(args, FLAGS);
  if (positionals.length === 0 && isTerminal(0)) {
    throw new UsageError('nothing to validate; name files or folders, or "-" for standard input');
  }
  const paths = positionals.length > 0 ? positionals : [STANDARD_INPUT];
  if (
    [paths, values.crd, values.cluster, [values.openapi]].filter((list) => list?.includes(STANDARD_INPUT)).length > 1
  ) {
    throw new UsageError('standard input can be read only once; the CRDs in it apply without --crd');
  }
  const openApi = await openApiOf(values);
  const release = values.kubernetes ?? (openApi?.minor && `1.${openApi.minor}`);
  return {
    ...settingsOf(release ? { ...values, kubernetes: knownRelease(release) } : values, host, openApi),
    paths,
    failsOnWarnings: !!values['fail-on-warnings'],
    format: choice('--output', values.output ?? 'text', Object.keys(REPORTERS) as Format[]),
    quiet: !!values.quiet && !values.verbose,
    verbose: !!values.verbose,
  };
}
