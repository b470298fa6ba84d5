/** `kubeshape pull` */

import { createHash } from 'node:crypto';
import { existsSync, lstatSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { writeWholeFile } from '../../generator/standalone/whole-file.js';
import { contentOf, host } from '../../host/index.js';
import { UsageError } from '../../validators/core/issue.js';
import { counted } from '../../validators/core/wording.js';
import type { Named } from '../../validators/crd/catalog-schema.js';
import { type PullRecord, pathOf, RECORD, recordIn, schemaIn } from '../../validators/project/catalog.js';
import {
  type Input,
  identify,
  inputsAt,
  leftOutBy,
  manifestsIn,
  Project,
  seemsManifest,
  settingsOf,
} from '../../validators/project/index.js';
import { parseWithConfig } from '../config.js';
import { EXIT, type ExitCode } from '../exit.js';
import { causeOf, complain, note, printable, stdout } from '../terminal.js';
import { catalogAt } from './catalog-source.js';

const FLAGS = {
  out: { type: 'string' },
  from: { type: 'string', default: 'https://raw.githubusercontent.com/datreeio/CRDs-catalog/main' },
  crd: { type: 'string', multiple: true },
  ignore: { type: 'string', multiple: true },
  gitignore: { type: 'boolean' },
} as const;

const AT_ONCE = 6;
/** Only a kind that a server could serve, so that no manifest can steer a request or a write elsewhere. */
const SERVABLE = /^([a-z\d](?:[a-z\d-]|\.(?=[a-z\d])){2,252})\/([a-z][a-z\d-]{0,62}) ([A-Za-z][A-Za-z\d]{0,62})$/;

/** Git may change line ends on checkout. */
const digestOf = (text: string): string => createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex');

export async function pullCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = await parseWithConfig(args, FLAGS);
  const { out, from, crd = [] } = values;
  if (!out) throw new UsageError('pull needs --out DIR');
  if (positionals.length === 0)
    throw new UsageError('nothing to pull for; name files or folders, or "-" for standard input');
  const catalog = catalogAt(from);
  const record = recordIn(out, host);
  const isOut = (path: string): boolean => resolve(path) === resolve(out);
  const leavesOut = leftOutBy(values, host);
  const inputs = inputsAt(positionals, host, {
    leavesOut: (path, ...rest) => (isOut(path) && path !== rest[0]) || leavesOut(path, ...rest),
  });
  const wanted = await unknownKindsIn(
    inputs,
    crd.filter((path) => !isOut(path)),
  );

  const [missing, failures]: [string[], string[]] = [[], []];
  let done = 0;
  async function pull([path, { group, version, kind }]: [string, Named]): Promise<void> {
    let outcome = 'saved';
    try {
      const text = await catalog.read(path);
      if (text === undefined) {
        outcome = 'not in the catalog';
        missing.push(`${group}/${version} ${kind}`);
      } else {
        schemaIn(text);
        save(out!, path, text, record.schemas[path]?.sha256);
        record.schemas[path] = { kind, source: catalog.sourceOf(path), sha256: digestOf(text) };
        saveRecord(out!, record);
      }
    } catch (error) {
      outcome = 'failed';
      failures.push(`${path}: ${causeOf(error)}`);
    }
    note(`[${++done}/${wanted.size}] ${path}: ${outcome}`);
  }
  const queue = wanted.entries();
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (const one of queue) await pull(one);
    }),
  );
  await catalog.close();
  saveRecord(out, record);

  stdout.write(`saved ${counted(wanted.size - missing.length - failures.length, 'schema')} in ${printable(out)}\n`);
  if (missing.length > 0) {
    stdout.write('not found; save their CRDs there with "kubectl get crd NAME -o yaml":\n');
    for (const name of missing.sort()) stdout.write(`  ${name}\n`);
  }
  stdout.flush();
  failures.sort().forEach(complain);
  return failures.length > 0 ? EXIT.couldNotRun : missing.length > 0 ? EXIT.invalid : EXIT.valid;
}

/** By their paths in a catalog. */
async function unknownKindsIn(inputs: Input[], crds: string[]): Promise<Map<string, Named>> {
  const { kinds } = await new Project(inputs, settingsOf({ crd: crds }, host), host).prepare();
  const [seen, unknown] = [new Set<string>(), new Map<string, Named>()];
  for (const input of inputs) {
    for (const manifest of manifestsIn(input, host)) {
      const identity = identify(manifest.object);
      const [name, group, version, kind] = SERVABLE.exec(`${identity.apiVersion} ${identity.kind}`) ?? [];
      if (!name || !group!.includes('.') || !seemsManifest(manifest) || seen.size === seen.add(name).size) continue;
      const result = (await kinds.definitionFor(identity, input)).validate({
        apiVersion: identity.apiVersion,
        kind,
      });
      const named = { group: group!, version: version!, kind: kind! };
      if (!result.ok && result.issues.some(({ code }) => code === 'unknown-kind')) unknown.set(pathOf(named), named);
    }
  }
  return new Map([...unknown].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function refuseLinks(folder: string, path: string): void {
  for (const place of [dirname(path), path].filter((one) => one !== '.')) {
    if (lstatSync(join(folder, place), { throwIfNoEntry: false })?.isSymbolicLink())
      throw new UsageError(`${join(folder, place)} is a link, which is not followed`);
  }
}

/** `pulled` is the digest of what an earlier run saved there. */
function save(folder: string, path: string, text: string, pulled: string | undefined): void {
  refuseLinks(folder, path);
  const file = join(folder, path);
  if (existsSync(file) && ![pulled, digestOf(text)].includes(digestOf(contentOf(file)))) {
    throw new UsageError(
      'the file has been written or changed by someone else, so it is kept; remove it to pull it again',
    );
  }
  writeWholeFile(file, text);
}

function saveRecord(folder: string, { format, schemas }: PullRecord): void {
  refuseLinks(folder, RECORD);
  const sorted = Object.fromEntries(Object.entries(schemas).sort(([a], [b]) => (a < b ? -1 : 1)));
  writeWholeFile(join(folder, RECORD), `${JSON.stringify({ format, schemas: sorted }, null, 2)}\n`);
}
