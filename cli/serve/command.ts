/** `kubeshape serve` */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { host } from '../../host/index.js';
import { serve } from '../../server/index.js';
import { UsageError } from '../../validators/core/issue.js';
import { show } from '../../validators/core/wording.js';
import { inputsAt, manifestsIn, seemsManifest, settingsOf } from '../../validators/project/index.js';
import { knownRelease, parseFlags } from '../arguments.js';
import { EXIT, type ExitCode } from '../exit.js';
import { note, stdout } from '../terminal.js';
import { writeKubeconfig } from './kubeconfig.js';

const FLAGS = {
  kubernetes: { type: 'string', short: 'k' },
  'feature-gates': { type: 'string', multiple: true },
  'disable-admission-plugins': { type: 'string', multiple: true },
  cluster: { type: 'string', multiple: true },
  kubeconfig: { type: 'string' },
} as const;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const PASSED_SIGNALS = [...STOP_SIGNALS, 'SIGQUIT', 'SIGUSR1', 'SIGUSR2'] as const;

export async function serveCommand(args: string[]): Promise<ExitCode> {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const [program, ...programArgs] = args.slice(end + 1);
  const { values, positionals } = parseFlags(args.slice(0, end), FLAGS);
  if (positionals.length > 0) {
    throw new UsageError(`unexpected ${show(positionals[0])}; put a command after "--", and manifests after --cluster`);
  }
  if (end < args.length && !program) throw new UsageError('no command follows "--"');

  const server = await serve({
    kubernetes: values.kubernetes && knownRelease(values.kubernetes),
    featureGates: settingsOf({ 'feature-gates': values['feature-gates'] }, host).featureGates,
    disableAdmissionPlugins: values['disable-admission-plugins']?.flatMap((names) => names.split(',')),
    objects: objectsAt(values.cluster ?? []),
  });
  try {
    const variables = writeKubeconfig(server.kubeconfig, values.kubeconfig);
    if (program) return await run(program, programArgs, variables);
    const stopped = Promise.race(STOP_SIGNALS.map((signal) => once(process, signal)));
    note(`kubeshape: serving on ${server.url}; press Ctrl-C to stop`);
    stdout.write(`export KUBECONFIG='${variables.KUBECONFIG.replaceAll("'", String.raw`'\''`)}'\n`);
    stdout.flush();
    await stopped;
    return EXIT.valid;
  } finally {
    await server.close();
  }
}

/** A file in a folder that is no manifest is passed over. One that cannot be read stops the command. */
function* objectsAt(paths: string[]): Generator {
  for (const input of inputsAt(paths, host)) {
    for (const manifest of manifestsIn(input, host)) {
      if (input.found && !seemsManifest(manifest)) continue;
      const result = manifest.judge((value) => ({ ok: true, value, warnings: [] }));
      if (result.ok) yield result.value;
      else throw new UsageError(`${manifest.file}:${result.issues[0]!.line}: ${result.issues[0]!.message}`);
    }
  }
}

/** Passes signals on, and ends this process as the program ends. */
async function run(program: string, args: string[], variables: Record<string, string>): Promise<never> {
  const child = spawn(program, args, { stdio: 'inherit', env: { ...process.env, ...variables } });
  for (const signal of PASSED_SIGNALS) process.on(signal, () => child.kill(signal));
  const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  // A signal becomes an exit status, as in a shell, so that the kubeconfig is removed on the way out.
  process.exit(code ?? 128 + constants.signals[signal]);
}
