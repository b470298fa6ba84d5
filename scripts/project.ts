/** What every script shares: where things are, and how it ends. */
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const CATALOG = fileURLToPath(new URL('../catalog', import.meta.url));

/** Runs a script, and ends a failed one with its cause in place of a stack trace. */
export async function main(script: () => void | Promise<void>): Promise<void> {
  try {
    await script();
  } catch (error) {
    console.error(process.env['DEBUG'] || !(error instanceof Error) ? error : error.message);
    process.exitCode = 1;
  }
}
