/** The reports that `--report` asks for, beside the one on standard output. */
import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../../validators/core/issue.js';
import { show } from '../../validators/core/wording.js';
import { choice } from '../../validators/project/index.js';
import { FORMATS, type Format, REPORTERS } from './index.js';
import type { Reporter, Settings } from './reporter.js';

export interface ReportFile {
  format: Format;
  path: string;
}

/** Of `FORMAT:FILE`. */
export function reportFileOf(setting: string): ReportFile {
  const [format = '', path] = setting.split(/:(.*)/);
  if (!path) throw new UsageError(`--report takes FORMAT:FILE, such as sarif:kubeshape.sarif, not ${show(setting)}`);
  return { format: choice('the format of --report', format, FORMATS), path };
}

/** The file has every finding, however quiet the log is. */
export function fileReporter({ format, path }: ReportFile, settings: Omit<Settings, 'write' | 'colour'>): Reporter {
  mkdirSync(dirname(path), { recursive: true });
  const fd = openSync(path, 'w');
  const reporter = REPORTERS[format]({
    ...settings,
    quiet: false,
    colour: false,
    write: (text) => writeFileSync(fd, text),
  });
  return {
    add: (verdict) => reporter.add(verdict),
    end(summary) {
      reporter.end(summary);
      closeSync(fd);
    },
  };
}
