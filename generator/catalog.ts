/**
 * The committed catalog: a file per group and version, a line per definition or field, a word per fact.
 * A word ends in `@1.20-1.24,1.30+` when it holds in fewer releases than the thing that it is about.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Catalog, minorOf } from '../validators/model/from-facts.js';
import { moduleOf, nameOf } from '../validators/model/schema.js';

const INDEX = 'releases';
const EXTENSION = '.facts';

export function readCatalog(directory: string): Catalog {
  const index = join(directory, INDEX);
  const all = existsSync(index) ? readFileSync(index, 'utf8').trim().split('\n').map(minorOf) : [];
  const catalog: Catalog = new Map(all.map((minor) => [minor, new Map()]));
  for (const module of all.length > 0 ? modulesIn(directory) : []) readModule(directory, module, catalog);
  return catalog;
}

/** The groups and versions that have a file, such as `apps/v1`. */
export function modulesIn(directory: string): string[] {
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith(EXTENSION),
  );
  return files.sort().map((file) => file.slice(0, -EXTENSION.length).replaceAll('\\', '/'));
}

/** Adds the facts of one file to those releases that `catalog` has. */
export function readModule(directory: string, module: string, catalog: Catalog): void {
  const all = [...catalog.keys()];
  let owner = { id: '', minors: all };
  for (const line of readFileSync(join(directory, module + EXTENSION), 'utf8')
    .split(/\r?\n/)
    .filter(Boolean)) {
    const [head = '', ...words] = line.trim().split(' ');
    const isField = line.startsWith(' ');
    const [name, minors] = parseWord(head, isField ? owner.minors : all);
    if (!isField) owner = { id: `${module}.${name}`, minors };
    const subject = isField ? `${owner.id}:${name}` : owner.id;
    const facts = words.map((word) => parseWord(word, minors));
    for (const minor of minors) {
      catalog.get(minor)?.set(
        subject,
        facts.filter(([, held]) => held.includes(minor)).map(([fact]) => fact),
      );
    }
  }
}

export function writeCatalog(directory: string, catalog: Catalog): void {
  const all = [...catalog.keys()].sort((a, b) => a - b);
  const holding = (subject: string): number[] => all.filter((minor) => catalog.get(minor)?.has(subject));
  const subjects = new Set([...catalog.values()].flatMap((facts) => [...facts.keys()]));
  const files = new Map<string, string>();
  // Sorting with a space for the colon keeps `Pod:spec` ahead of `Pod2`.
  for (const subject of [...subjects].map((name) => name.replace(':', ' ')).sort()) {
    const [id = '', field] = subject.split(' ');
    const key = subject.replace(' ', ':');
    const minors = holding(key);
    const factsIn = (minor: number): string[] => catalog.get(minor)?.get(key) ?? [];
    const words = [...new Set(minors.flatMap(factsIn))].map((fact) =>
      printWord(
        fact,
        minors.filter((minor) => factsIn(minor).includes(fact)),
        minors,
        all,
      ),
    );
    const head = field
      ? `  ${printWord(field, minors, holding(id), all)}`
      : `\n${printWord(nameOf(id), minors, all, all)}`;
    files.set(moduleOf(id), `${files.get(moduleOf(id)) ?? ''}${[head, ...words].join(' ')}\n`);
  }
  for (const [module, text] of files) {
    const path = join(directory, module + EXTENSION);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text.trimStart());
  }
  writeFileSync(join(directory, INDEX), all.map((minor) => `1.${minor}\n`).join(''));
}

function parseWord(word: string, within: number[]): [string, number[]] {
  const [text = '', ranges] = word.split('@');
  const includes = (range: string, minor: number): boolean => {
    const [first = '', last = first] = range.split('-');
    return minor >= minorOf(first) && (range.endsWith('+') || minor <= minorOf(last));
  };
  return [text, ranges ? within.filter((minor) => ranges.split(',').some((range) => includes(range, minor))) : within];
}

function printWord(text: string, minors: number[], within: number[], all: number[]): string {
  if (minors.length === within.length) return text;
  const starts = minors.filter((minor) => !minors.includes(minor - 1));
  const ends = minors.filter((minor) => !minors.includes(minor + 1));
  const ranges = starts.map((first, i) => {
    if (ends[i] === all.at(-1)) return `1.${first}+`;
    return ends[i] === first ? `1.${first}` : `1.${first}-1.${ends[i]}`;
  });
  return `${text}@${ranges.join(',')}`;
}
