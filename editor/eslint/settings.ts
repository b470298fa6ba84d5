/** The release and the custom kinds that a file is judged by: the rule's options over the nearest config file. */
import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readOpenApi } from '../../generator/standalone/cluster.js';
import { contentOf, host } from '../../host/index.js';
import { CustomKinds } from '../../validators/project/custom-kinds.js';
import {
  CONFIG_FILE,
  type Config,
  inputsAt,
  leftOutBy,
  readConfig,
  type Settings,
  settingsOf,
  textInput,
} from '../../validators/project/index.js';
import { Inputs } from '../../validators/project/search.js';
import type { RuleOptions } from './options.js';

export interface Surroundings {
  settings: Settings;
  kinds: CustomKinds;
}

/** By config and options. An editor keeps ESLint running, so each says which state of the files it was made from. */
const KNOWN = new Map<string, Surroundings & { state: string }>();

/** Throws if the config file or a CRD that it names cannot be used. */
export function surroundingsOf(file: string, cwd: string, options: RuleOptions): Surroundings {
  const config = configOf(nearestConfig(dirname(resolve(cwd, file))), cwd, options);
  const { paths = [], crd = [], openapi } = config;
  const given = (options.crds ?? []).filter((one) => typeof one !== 'string').map((one) => JSON.stringify(one));
  const found = inputsAt(paths, host, { leavesOut: leftOutBy(config, host) });
  const files = [...found, ...inputsAt(openapi ? [...crd, openapi] : crd, host)].filter(({ isPipe }) => !isPipe);
  const state = files.map(({ name }) => `${name} ${statSync(name).mtimeMs}`).join();
  const key = JSON.stringify([config, given]);
  if (KNOWN.get(key)?.state !== state) {
    const settings = settingsOf(
      config,
      host,
      openapi === undefined ? undefined : readOpenApi(contentOf(openapi), openapi),
    );
    const inputs = new Inputs(
      [...found.filter(({ isPipe }) => !isPipe), ...given.map((text, i) => textInput(`crds[${i}]`, text))],
      host,
    );
    KNOWN.set(key, { state, settings, kinds: new CustomKinds(inputs, settings, host) });
  }
  return KNOWN.get(key)!;
}

function nearestConfig(folder: string): string | undefined {
  const file = join(folder, CONFIG_FILE);
  if (host.exists(file)) return file;
  return dirname(folder) === folder ? undefined : nearestConfig(dirname(folder));
}

function configOf(
  file: string | undefined,
  cwd: string,
  { kubernetes, featureGates = {}, crds = [] }: RuleOptions,
): Config {
  const config = file === undefined ? {} : readConfig(file, host);
  return {
    ...config,
    ...(kubernetes !== undefined && { kubernetes }),
    'feature-gates': [
      ...(config['feature-gates'] ?? []),
      ...Object.entries(featureGates).map((gate) => gate.join('=')),
    ],
    crd: [...(config.crd ?? []), ...crds.flatMap((one) => (typeof one === 'string' ? resolve(cwd, one) : []))],
  };
}
