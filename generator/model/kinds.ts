/** What follows for each kind from the kinds around it: its aliases, its successor, its List's lifecycle. */

import { groupOf } from '../../validators/core/kind-facts.js';
import { dnsSubdomain } from '../../validators/formats/names.js';
import type { Definition, Kind, Model } from '../../validators/model/schema.js';

/** Since this release, a new beta version is off until a flag turns it on. */
const BETAS_ARE_OPT_IN = 24;
/** New versions of a beta API that was already on stayed on. */
const ON_BY_DEFAULT = 'flowcontrol.apiserver.k8s.io';

export const kindsOf = (model: Model): Kind[] => [...model.values()].flatMap(({ kind }) => kind ?? []);

/** The state of a kind before any correction: named like most, with a `status` that is ignored and no rules. */
export function prepareKind({ kind, properties }: Definition): void {
  if (!kind) return;
  if (properties['status']?.$ref) properties['status'].discarded = true;
  if (properties['metadata']?.$ref !== 'meta/v1.ObjectMeta') return;
  kind.unchecked = true;
  if (kind.namespaced !== undefined) kind.name = dnsSubdomain;
}

/** The same kind in other versions, and in the groups that it moved from or to. */
export function aliasesOf(kind: Kind, kinds: Kind[]): Kind[] {
  const namesakes = kinds.filter((other) => other.kind === kind.kind);
  const home = ({ apiVersion }: Kind): string => {
    const moved = namesakes.find((other) => groupOf(other.apiVersion) === groupOf(apiVersion) && other.replacement);
    return groupOf(moved?.replacement?.apiVersion ?? apiVersion);
  };
  return namesakes.filter((other) => other !== kind && home(other) === home(kind));
}

export function completeKinds(model: Model): void {
  const kinds = kindsOf(model);
  for (const kind of kinds) {
    const { apiVersion, since = 0, before } = kind;
    // A kind is gone when its release no longer lists it, whatever was once planned.
    if (before !== undefined) kind.removed = Math.min(kind.removed ?? before, before);
    // Upstream's tag on networking/v1beta1 IngressClass names the List.
    if (kind.replacement) kind.replacement.kind = kind.kind;
    const newBeta = apiVersion.includes('beta') && since >= BETAS_ARE_OPT_IN && groupOf(apiVersion) !== ON_BY_DEFAULT;
    if (newBeta || apiVersion.includes('alpha')) kind.optIn = true;
  }
  for (const kind of kinds) {
    const living = aliasesOf(kind, kinds).filter(({ before }) => before === undefined);
    const best = living.toSorted((a, b) => maturity(a) - maturity(b)).at(-1);
    if (best && (kind.before !== undefined || maturity(best) > maturity(kind))) {
      kind.successor = best.apiVersion;
      if (kind.deprecated ?? kind.removed) kind.replacement ??= { apiVersion: best.apiVersion, kind: best.kind };
    }
  }
  for (const { kind, properties } of model.values()) {
    const item = model.get(properties['items']?.items?.$ref ?? '')?.kind;
    if (kind && item?.unchecked) kind.unchecked = true;
  }
}

/** Orders versions as Kubernetes does: v2, v1, v2beta1, v1beta2, v1beta1, v1alpha1. */
export function maturity({ apiVersion }: Kind): number {
  const [, major, stage, minor = 0] = /v(\d+)(?:(alpha|beta)(\d+))?$/.exec(apiVersion) ?? [];
  return (stage === 'alpha' ? 0 : stage === 'beta' ? 10_000 : 20_000) + 100 * Number(major) + Number(minor);
}
