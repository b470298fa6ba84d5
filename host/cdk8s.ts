/** `kubeshape/cdk8s`: a validation plugin that gives `cdk8s synth` the verdicts of `kubeshape validate`. */
import { UsageError } from '../validators/core/issue.js';
import { checkOptions, type OptionNames } from '../validators/core/options.js';
import { CONFIG_FILE, Project, readConfig, settingsOf, type Verdict } from '../validators/project/index.js';
import { host, openApiOf } from './index.js';

/** The `properties` of the plugin in `cdk8s.yaml`. */
export interface Properties {
  /** The release to judge by, such as `"1.34"`. It replaces that of the config file. */
  kubernetes?: string;
  /** The path of a config file. By default it is `kubeshape.config.yaml` in the working folder, if that exists. */
  config?: string;
}

/** What the plugin uses of cdk8s-cli's `ValidationContext`. */
export interface ValidationContext {
  readonly manifests: readonly string[];
  readonly logger: { log(message: string): void };
  readonly report: {
    addViolation(violation: Violation): void;
    submit(status: 'success' | 'failure', metadata?: Record<string, string>): void;
  };
}

export interface Violation {
  ruleName: string;
  recommendation: string;
  fix: string;
  violatingResources: { resourceName: string; manifestPath: string; locations: string[] }[];
}

const PROPERTIES: OptionNames<Properties> = { kubernetes: true, config: true };

export class KubeshapeValidation {
  readonly #properties: Properties;

  constructor(properties: Properties = {}) {
    this.#properties = properties;
  }

  async validate(context: ValidationContext): Promise<void> {
    try {
      await judge(context, this.#properties);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      // cdk8s would print a stack trace.
      context.report.addViolation({
        ruleName: 'usage',
        recommendation: error.message,
        fix: "Correct the plugin's properties in cdk8s.yaml, or its config file.",
        violatingResources: [],
      });
      context.report.submit('failure');
    }
  }
}

async function judge({ manifests, logger, report }: ValidationContext, properties: Properties): Promise<void> {
  checkOptions(properties, PROPERTIES);
  const { kubernetes, config: file = host.exists(CONFIG_FILE) ? CONFIG_FILE : undefined } = properties;
  const config = { ...(file && readConfig(file, host)), ...(kubernetes !== undefined && { kubernetes }) };
  // What cdk8s writes is what is sent, so nothing in it is a template or a patch.
  const settings = settingsOf({ ...config, sources: false, as: 'input' }, host, await openApiOf(config));
  const inputs = manifests.map((path) => host.open(path, false));
  const project = new Project(inputs, settings, host);

  const counts = { valid: 0, invalid: 0, skipped: 0 };
  let hasFailed = false;
  for (const input of inputs) {
    for (const verdict of await project.verdictsOn(input)) {
      const { status, issues, warnings, reason } = verdict;
      const [refused, noted] = config['fail-on-warnings'] ? [[...issues, ...warnings], []] : [issues, warnings];
      counts[status]++;
      hasFailed ||= refused.length > 0;
      for (const issue of refused) report.addViolation(violationOf(verdict, issue));
      // A report of cdk8s has no place for what does not fail it.
      for (const { field, message } of noted) logger.log(`warning: ${subjectOf(verdict, field)}: ${message}`);
      if (reason) logger.log(`skipped: ${subjectOf(verdict)}: ${reason}`);
    }
  }
  report.submit(hasFailed ? 'failure' : 'success', {
    Kubernetes: settings.kubernetes,
    Objects: `${counts.valid} valid, ${counts.invalid} invalid, ${counts.skipped} skipped`,
  });
}

const subjectOf = ({ kind, name, file }: Verdict, field = ''): string =>
  [kind ?? file, name, field].filter(Boolean).join(' ');

function violationOf(verdict: Verdict, { code, field, message, line }: Verdict['issues'][number]): Violation {
  return {
    ruleName: code,
    recommendation: `${subjectOf(verdict, field)}: ${message}`,
    fix: `Change the construct that writes ${verdict.file}:${line}.`,
    violatingResources: [{ resourceName: verdict.name ?? '', manifestPath: verdict.file, locations: [field || '.'] }],
  };
}
