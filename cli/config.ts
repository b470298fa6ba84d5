/** `kubeshape.config.yaml`: the flags of `validate` by their long names, and `paths`. The other commands take those that they have. */

import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { UsageError } from '../validators/core/issue.js';
import { type Fields, isObject, mapMembers } from '../validators/core/values.js';
import { closest, didYouMean, show } from '../validators/core/wording.js';
import { type Flags, type Parsed, parseFlags } from './arguments.js';
import { contentOf } from './inputs/input.js';
import { STANDARD_INPUT } from './inputs/paths.js';

const DEFAULT_FILE = 'kubeshape.config.yaml';
/** These are relative to the file. */
const PATHS = ['paths', 'crd', 'cluster', 'openapi'];

const CONFIG_FLAGS = { config: { type: 'string' }, 'no-config': { type: 'boolean' } } as const;

export const VALIDATE_FLAGS = {
  kubernetes: { type: 'string', short: 'k' },
  'feature-gates': { type: 'string', multiple: true },
  as: { type: 'string' },
  crd: { type: 'string', multiple: true },
  openapi: { type: 'string' },
  cluster: { type: 'string', multiple: true },
  sources: { type: 'boolean' },
  ignore: { type: 'string', multiple: true },
  gitignore: { type: 'boolean' },
  'ignore-kind': { type: 'string', multiple: true },
  'ignore-code': { type: 'string', multiple: true },
  'ignore-unknown-kinds': { type: 'boolean' },
  'only-manifests': { type: 'boolean' },
  'allow-empty': { type: 'boolean' },
  'fail-on-warnings': { type: 'boolean' },
  output: { type: 'string', short: 'o' },
  quiet: { type: 'boolean', short: 'q' },
  verbose: { type: 'boolean', short: 'v' },
} as const;

const KEYS: Flags = { ...VALIDATE_FLAGS, paths: { type: 'string', multiple: true } };

/** As `parseFlags`. A flag on the command line replaces the file's, or adds to it if it can be repeated. */
export async function parseWithConfig<F extends Flags>(args: string[], flags: F): Promise<Parsed<F>> {
  const { values, positionals } = parseFlags(args, { ...flags, ...CONFIG_FLAGS } as Flags);
  const file = (values['config'] as string | undefined) ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : undefined);
  const { paths = [], ...stated } = file === undefined || values['no-config'] ? {} : await read(file);
  for (const [name, value] of Object.entries(stated)) {
    if (Object.hasOwn(flags, name))
      values[name] = (Array.isArray(value) ? value.concat(values[name] ?? []) : (values[name] ?? value)) as never;
  }
  return { values, positionals: positionals.length > 0 ? positionals : paths } as Parsed<F>;
}

async function read(file: string): Promise<Fields> {
  const { default: yaml } = await import('js-yaml');
  let document: unknown;
  try {
    // Every scalar is read as text, so that the release 1.30 does not become 1.3.
    document = yaml.load(contentOf(file), { schema: yaml.FAILSAFE_SCHEMA }) ?? {};
  } catch (error) {
    throw error instanceof yaml.YAMLException
      ? new UsageError(`${file}:${error.mark.line + 1}: ${error.reason}`)
      : error;
  }
  if (!isObject(document)) throw new UsageError(`${file} must map the names of flags to their values`);
  return mapMembers(document, (value, key) => settingOf(String(key), value, file)) as Fields;
}

function settingOf(key: string, value: unknown, file: string): unknown {
  if (!Object.hasOwn(KEYS, key))
    throw new UsageError(`${file}: unknown key ${show(key)}${didYouMean(closest(key, Object.keys(KEYS)))}`);
  const { type, multiple } = KEYS[key]!;
  const texts: unknown[] =
    key === 'feature-gates' && isObject(value)
      ? Object.entries(value).map((gate) => gate.join('='))
      : multiple
        ? [value ?? []].flat()
        : [value];
  const fits = (text: unknown): text is string =>
    typeof text === 'string' && (type === 'string' || /^(?:true|false)$/.test(text));
  if (!texts.every(fits))
    throw new UsageError(
      `${file}: ${key} must be ${type === 'boolean' ? 'true or false' : multiple ? 'a list of texts' : 'a text'}`,
    );
  const values = texts.map((text) =>
    PATHS.includes(key) && text !== STANDARD_INPUT && !isAbsolute(text) ? join(dirname(file), text) : text,
  );
  return multiple ? values : type === 'boolean' ? value === 'true' : values[0];
}
