/** The server to judge by: a release and its feature gates. */
import { GATES, type GateName, isGate } from './gates.js';
import { UsageError } from './issue.js';
import type { OptionNames } from './options.js';
import { isObject } from './values.js';
import { closest, didYouMean, show } from './wording.js';

/** The releases in the catalog, as minor versions. The build fails if they differ. */
export const OLDEST = 14;
export const NEWEST = 37;

export type FeatureGates = { readonly [Name in GateName | (string & {})]?: boolean | undefined };

export interface Options {
  /** The release to judge by: `"1.34"`, `"v1.34.3"` or `"v1.34.3-eks-1"`. */
  kubernetes?: string | undefined;
  /** The feature gates that the cluster does not leave at their default. */
  featureGates?: FeatureGates | undefined;
}

export const OPTIONS: OptionNames<Options> = { kubernetes: true, featureGates: true };

/** What a rule may ask of the server. */
export interface Server {
  /** The release: 34 for Kubernetes 1.34. */
  readonly minor: number;
  enabled(gate: GateName): boolean;
}

export class Target implements Server {
  readonly minor: number;
  /** The release that was asked for. One that is newer than the catalog is judged as the newest. */
  readonly asked: number;
  readonly gates: FeatureGates | undefined;

  constructor(asked: number, gates?: FeatureGates) {
    this.minor = Math.min(asked, NEWEST);
    this.asked = asked;
    this.gates = gates;
  }

  enabled(gate: GateName): boolean {
    const { since, on = Infinity } = GATES[gate];
    return this.minor >= since && (this.gates?.[gate] ?? this.minor >= on);
  }

  /** The same server with one more gate on. */
  with(gate: GateName): Target {
    return targetFor(this.asked, { ...this.gates, [gate]: true });
  }
}

/** Checks remember what they have worked out for a target, so that of each release and setting is made once. */
const targets = /* @__PURE__ */ new Map<number | string, Target>();

export function targetFor(asked: number, gates?: FeatureGates): Target {
  const key = gates ? asked + JSON.stringify(gates) : asked;
  if (targets.size > 100) targets.clear();
  return targets.get(key) ?? targets.set(key, new Target(asked, gates)).get(key)!;
}

const parsed = new Map<string, number>();

/** The minor version of a release written as `1.34`, `v1.34.3` or `v1.34.3-eks-1`. */
export function parseRelease(release: string): number {
  const known = parsed.get(release);
  if (known !== undefined) return known;
  const minor =
    typeof release === 'string' ? Number(/^v?1\.(\d{2,3})(?:\.\d+)?(?:[-+][\w.+-]*)?$/.exec(release)?.[1]) : NaN;
  if (!(minor >= OLDEST)) {
    throw new UsageError(
      `unknown Kubernetes release ${show(release)}; give a string from "1.${OLDEST}" to "1.${NEWEST}"`,
    );
  }
  if (parsed.size < 100) parsed.set(release, minor);
  return minor;
}

/** What the options name, and for the rest what `fallback` has. */
export function targetOf(options: Options | undefined, fallback: Target = targetFor(NEWEST)): Target {
  const { kubernetes, featureGates } = options ?? {};
  if (kubernetes === undefined && featureGates === undefined) return fallback;
  const asked = kubernetes === undefined ? fallback.asked : parseRelease(kubernetes);
  return targetFor(asked, featureGates === undefined ? fallback.gates : { ...fallback.gates, ...known(featureGates) });
}

function known(gates: FeatureGates): FeatureGates {
  if (!isObject(gates)) throw new UsageError(`"featureGates" must be an object, not ${show(gates)}`);
  for (const [name, value] of Object.entries(gates)) {
    if (!isGate(name)) {
      const unknown = `kubeshape knows no feature gate ${show(name)} that bears on a verdict, so it can be left out`;
      throw new UsageError(unknown + didYouMean(closest(name, Object.keys(GATES))));
    }
    if (value !== undefined && typeof value !== 'boolean') {
      throw new UsageError(`the feature gate ${name} must be true or false, not ${show(value)}`);
    }
  }
  return gates;
}
