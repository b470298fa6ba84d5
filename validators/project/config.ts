/** `kubeshape.config.yaml`: the flags of `validate` by their long names, and `paths`. */
import { UsageError } from '../core/issue.js';
import { isObject, mapMembers } from '../core/values.js';
import { closest, didYouMean, show } from '../core/wording.js';
import { textOf } from './documents.js';
import type { Host } from './host.js';
import { STANDARD_INPUT } from './paths.js';

export const CONFIG_FILE = 'kubeshape.config.yaml';

export const CONFIG_KEYS = {
  paths: { type: 'string', multiple: true },
  kubernetes: { type: 'string', short: 'k' },
  'feature-gates': { type: 'string', multiple: true },
  as: { type: 'string' },
  crd: { type: 'string', multiple: true },
  openapi: { type: 'string' },
  cluster: { type: 'string', multiple: true },
  apply: { type: 'string' },
  namespace: { type: 'string', short: 'n' },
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
  report: { type: 'string', multiple: true },
  quiet: { type: 'boolean', short: 'q' },
  verbose: { type: 'boolean', short: 'v' },
} as const;

type Key = keyof typeof CONFIG_KEYS;
type ValueOf<Flag> = Flag extends { multiple: true } ? string[] : Flag extends { type: 'boolean' } ? boolean : string;

/** What a config file or a command line states. `settingsOf` gives it its meaning. */
export type Config = { [Name in Key]?: ValueOf<(typeof CONFIG_KEYS)[Name]> };

/** These are relative to the file. */
const PATH_KEYS: readonly string[] = ['paths', 'crd', 'cluster', 'openapi'] satisfies Key[];

const BOOLEANS = new Map<unknown, boolean>([
  ['true', true],
  ['false', false],
]);

/** Throws a `UsageError` that names the file, if that is ill-formed. */
export function readConfig(file: string, host: Host): Config {
  const yaml = host.load('js-yaml');
  let document: unknown;
  try {
    // Every scalar is read as text, so that the release 1.30 does not become 1.3.
    document = yaml.load(textOf(host.open(file, false)), { schema: yaml.FAILSAFE_SCHEMA }) ?? {};
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    throw new UsageError(`${file}${error.mark ? `:${error.mark.line + 1}` : ''}: ${error.reason}`);
  }
  if (!isObject(document)) throw new UsageError(`${file} must map the names of flags to their values`);
  return mapMembers(document, (value, key) => valueOf(String(key), value, file, host)) as Config;
}

function valueOf(key: string, value: unknown, file: string, { path }: Host): unknown {
  if (!Object.hasOwn(CONFIG_KEYS, key))
    throw new UsageError(`${file}: unknown key ${show(key)}${didYouMean(closest(key, Object.keys(CONFIG_KEYS)))}`);
  const { type, multiple }: { type: string; multiple?: boolean } = CONFIG_KEYS[key as Key];
  const refuse = (expected: string): never => {
    throw new UsageError(`${file}: ${key} must be ${expected}`);
  };
  const fromFile = (text: string): string =>
    text === STANDARD_INPUT || path.isAbsolute(text) ? text : path.join(path.dirname(file), text);
  const resolved = (text: string): string =>
    key === 'report' ? text.replace(/(?<=:).+/, fromFile) : PATH_KEYS.includes(key) ? fromFile(text) : text;

  if (type === 'boolean')
    return BOOLEANS.get(typeof value === 'string' && value.toLowerCase()) ?? refuse('true or false');
  if (!multiple) return typeof value === 'string' ? resolved(value) : refuse('a text');
  const isGateMap = key === 'feature-gates' && isObject(value);
  const texts: unknown[] = isGateMap ? Object.entries(value).map((gate) => gate.join('=')) : [value ?? []].flat();
  return texts.every((text) => typeof text === 'string') ? texts.map(resolved) : refuse('a list of texts');
}
