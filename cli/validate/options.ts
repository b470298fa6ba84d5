import { resolve } from 'node:path';
import { host, openApiOf } from '../../host/index.js';
import { UsageError } from '../../validators/core/issue.js';
import { CONFIG_KEYS, choice, type Settings, STANDARD_INPUT, settingsOf } from '../../validators/project/index.js';
import { knownRelease } from '../arguments.js';
import { parseWithConfig } from '../config.js';
import { type ReportFile, reportFileOf } from '../reporters/files.js';
import { FORMATS, type Format } from '../reporters/index.js';
import { isTerminal } from '../terminal.js';

const { paths: _paths, ...FLAGS } = CONFIG_KEYS;

export interface ValidateOptions extends Settings {
  paths: string[];
  failsOnWarnings: boolean;
  format: Format;
  reports: ReportFile[];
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
  const settings = settingsOf(release ? { ...values, kubernetes: knownRelease(release) } : values, host, openApi);
  const reports = (values.report ?? []).map(reportFileOf);
  const written = new Set(reports.map(({ path }) => resolve(path)));
  if (written.size < reports.length) throw new UsageError('--report names one file twice');
  const read = [...paths, ...settings.crds, ...settings.cluster].find((path) => written.has(resolve(path)));
  if (read) throw new UsageError(`--report would overwrite ${read}, which is an input`);
  return {
    ...settings,
    // The report of an earlier run may lie in a folder that is judged.
    leavesOut:
      written.size > 0
        ? (path, ...rest) => written.has(resolve(path)) || settings.leavesOut(path, ...rest)
        : settings.leavesOut,
    paths,
    failsOnWarnings: !!values['fail-on-warnings'],
    format: choice('--output', values.output ?? 'text', FORMATS),
    reports,
    quiet: !!values.quiet && !values.verbose,
    verbose: !!values.verbose,
  };
}
