import { UsageError } from './issue.js';
import { show } from './wording.js';

/** The releases in the catalog, as minor versions. The build fails if they differ. */
export const OLDEST = 14;
export const NEWEST = 36;

const parsed = new Map<string, number>();

/** The minor version of a release written as `1.34`, `v1.34.3` or `v1.34.3-eks-1`. */
export function parseRelease(release: string): number {
  const known = parsed.get(release);
  if (known !== undefined) return known;
  const minor =
    typeof release === 'string' ? Number(/^v?1\.(\d+)(?:\.\d+)?(?:[-+][\w.+-]*)?$/.exec(release)?.[1]) : NaN;
  if (!(minor >= OLDEST && minor <= NEWEST)) {
    throw new UsageError(
      `unknown Kubernetes release ${show(release)}; give a string from "1.${OLDEST}" to "1.${NEWEST}"`,
    );
  }
  if (parsed.size < 100) parsed.set(release, minor);
  return minor;
}

export interface Options {
  /** The release to judge by: `"1.34"`, `"v1.34.3"` or `"v1.34.3-eks-1"`. */
  kubernetes?: string | undefined;
}

export function releaseIn(options: Options | undefined, fallback: number): number {
  if (typeof options === 'string') throw new UsageError(`give the release as { kubernetes: ${show(options)} }`);
  return options?.kubernetes === undefined ? fallback : parseRelease(options.kubernetes);
}
