/** A command's flags, together with those of `kubeshape.config.yaml` that it has too. */
import { host } from '../host/index.js';
import { CONFIG_FILE, type Config, readConfig } from '../validators/project/index.js';
import { type Flags, type Parsed, parseFlags } from './arguments.js';

const CONFIG_FLAGS = { config: { type: 'string' }, 'no-config': { type: 'boolean' } } as const;

/** As `parseFlags`. A flag on the command line replaces the file's, or adds to it if it can be repeated. */
export async function parseWithConfig<F extends Flags>(args: string[], flags: F): Promise<Parsed<F>> {
  const { values, positionals } = parseFlags(args, { ...flags, ...CONFIG_FLAGS } as Flags);
  const file = (values['config'] as string | undefined) ?? (host.exists(CONFIG_FILE) ? CONFIG_FILE : undefined);
  const { paths = [], ...stated }: Config = file === undefined || values['no-config'] ? {} : readConfig(file, host);
  for (const [name, value] of Object.entries(stated)) {
    if (Object.hasOwn(flags, name))
      values[name] = Array.isArray(value) ? [...value, ...((values[name] ?? []) as string[])] : (values[name] ?? value);
  }
  return { values, positionals: positionals.length > 0 ? positionals : paths } as Parsed<F>;
}
