/** Times rivals side by side. Their rounds alternate, so that whatever disturbs the machine disturbs them all. */
import { spawnSync } from 'node:child_process';

const ROUNDS = 15;
const ROUND_MILLISECONDS = 60;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** The median of what each probe returns. The first round only warms up. */
export function alternating<K extends string>(probes: Record<K, () => number>, rounds = ROUNDS): Record<K, number> {
  const entries = Object.entries<() => number>(probes);
  const samples = Array.from({ length: rounds + 1 }, () => entries.map(([, probe]) => probe())).slice(1);
  return Object.fromEntries(entries.map(([name], i) => [name, median(samples.map((round) => round[i]!))])) as Record<
    K,
    number
  >;
}

/** Microseconds for each object. Every call must return `true`, so that no rival wins by giving up early. */
export function perObject<T>(objects: T[], accepts: (object: T) => boolean): () => number {
  return () => {
    const start = performance.now();
    let calls = 0;
    do {
      for (const object of objects) if (!accepts(object)) throw new Error('a rival refused an object of the benchmark');
      calls += objects.length;
    } while (performance.now() - start < ROUND_MILLISECONDS);
    return ((performance.now() - start) * 1000) / calls;
  };
}

/** Runs a program, which may exit with 0 or 1, and returns what it wrote to standard error. */
export function execute(program: string, args: string[], cwd?: string): string {
  // Reading extra certificates triples the time that Node takes to start.
  const { NODE_EXTRA_CA_CERTS: _certificates, ...env } = process.env;
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0 && (status !== 1 || /Error/.test(stderr))) throw new Error(`${program} failed: ${stderr}`);
  return stderr;
}

/** Milliseconds for a whole process. */
export function wallTime(program: string, args: string[], cwd?: string): () => number {
  return () => {
    const start = performance.now();
    execute(program, args, cwd);
    return performance.now() - start;
  };
}

export function print(label: string, figure: string): void {
  console.log(`  ${label.padEnd(58)} ${figure}`);
}

export const ratio = (a: number, b: number): string => `${(a / b).toFixed(2)}×`;
