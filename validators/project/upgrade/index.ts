/** Judges manifests as an upgrade of what a cluster holds, by the request that kubectl or Helm would send for each. */
import { isCrd } from '../../api/custom-resource/definitions.js';
import {
  APPLIERS,
  type ApplyMethod,
  type Change,
  isHook,
  type Manifest,
  send,
  type Verdict,
  withIssues,
  withWarnings,
} from '../../appliers/index.js';
import { ApiServer, type Resource } from '../../cluster/index.js';
import type { Cel } from '../../core/cel.js';
import { toIssue } from '../../core/findings.js';
import type { Issue, Result } from '../../core/issue.js';
import { asOurs } from '../../core/kind.js';
import { type Options, targetOf } from '../../core/target.js';
import { type Fields, isObject } from '../../core/values.js';
import { show } from '../../core/wording.js';
import type { CustomKind } from '../../model/crd.js';
import { type Earlier, EarlierObjects, inNamespace } from './earlier.js';
import { withCauses } from './leftovers.js';
import { lossesIn } from './losses.js';
import { judgeInPossibleStates } from './states.js';

export interface UpgradeOptions extends Options {
  /** The way to judge. By default, the one that each stored object shows. */
  apply?: ApplyMethod | undefined;
  /** For the objects that name none. */
  namespace?: string | undefined;
}

/** `apply` is the way that was judged. A plain create has none. */
export type UpgradeResult = Result<unknown> & { apply?: ApplyMethod };

const HOLDS_DATA = ['PersistentVolumeClaim', 'PersistentVolume', 'Namespace', 'CustomResourceDefinition'];

export class Upgrade {
  readonly #api: ApiServer;
  readonly #options: UpgradeOptions;
  readonly #earlier: EarlierObjects;
  /** By kind, the definition that the cluster was last given. */
  readonly #registered = new Map<string, CustomKind | undefined>();

  constructor(options: UpgradeOptions, cel: () => Cel) {
    this.#api = new ApiServer({ target: targetOf(options), cel, partial: true });
    this.#options = options;
    this.#earlier = new EarlierObjects(this.#api, options);
  }

  /** Takes an object of a dump as it is, and installs an old manifest as its tool would have. */
  hold(object: unknown, customs: CustomKind[], file: string): void {
    const resource = this.#resourceOf(object, customs);
    if (resource) this.#earlier.add(resource, object as Manifest, file);
  }

  get isEmpty(): boolean {
    return this.#earlier.isEmpty;
  }

  /** Nothing, for a kind that is not stored, and for a partial object that has no earlier self to complete it. */
  judge(
    object: unknown,
    customs: CustomKind[],
    isPartial: boolean,
    file = '',
    ignores?: Change['ignores'],
  ): UpgradeResult | undefined {
    const resource = this.#resourceOf(object, customs);
    if (!resource) return undefined;
    const change = { ...this.#changeOf(resource, asOurs(object as Fields) as Manifest), ignores };
    const earlier = this.#earlier.find(resource, change.manifest, file);
    if (!earlier && isPartial) return undefined;
    const apply = this.#methodFor(change, earlier, isPartial);
    const verdict = earlier
      ? judgeUpdate(change, earlier, apply!)
      : judgeCreate(change, apply, this.#earlier.doubtAbout(resource, object as Manifest));
    return { ...withIssues(verdict, objectionsOf(this.#options.apply, change)), ...(apply && { apply }) };
  }

  /** Once every input has been judged, the objects with data in them that Helm deletes, since no input has them. */
  deletions(): string[] {
    const dropped = this.#earlier.dropped().filter(({ kind }) => HOLDS_DATA.includes(kind));
    return dropped.map(
      ({ kind, metadata }) =>
        `Helm deletes the ${kind} ${show(metadata.name)} and its data, since the new release does not have it; ` +
        'to keep it, first give the stored object the annotation helm.sh/resource-policy=keep',
    );
  }

  /** The verdict on a valid object, if a policy is about it. That is far quicker to tell than what the policy says. */
  admit(object: unknown, customs: CustomKind[]): Result<unknown> | undefined {
    const resource = this.#resourceOf(object, customs);
    const isMatched = resource && this.#api.hasPolicyFor(this.#changeOf(resource, object as Manifest).manifest);
    return isMatched ? this.judge(object, customs, false) : undefined;
  }

  /** The CRDs that judge the inputs count here too, whichever the cluster has. */
  #resourceOf(object: unknown, customs: CustomKind[]): Resource | undefined {
    if (!isObject(object) || !isObject(object['metadata'] ?? {})) return undefined;
    // A stored CRD brings back its own definitions.
    if (isCrd(object)) this.#registered.clear();
    const kind = `${String(object['apiVersion'])} ${String(object['kind'])}`;
    if (this.#registered.get(kind) !== customs[0]) this.#api.registry.register(customs);
    this.#registered.set(kind, customs[0]);
    const resource = this.#api.registry.find(object);
    return resource?.isStored ? resource : undefined;
  }

  /** A manifest's `resourceVersion` is left out, since a dump's may be stale and a replay's is made up. */
  #changeOf(resource: Resource, given: Manifest): Change {
    const { resourceVersion: _, ...metadata } = given.metadata ?? {};
    const { namespace } = this.#options;
    const manifest = inNamespace(resource, { ...given, metadata }, namespace ?? this.#earlier.homeOf(resource, given));
    return { api: this.#api, resource, manifest, namespace };
  }

  #methodFor({ manifest }: Change, earlier: Earlier | undefined, isPartial: boolean): ApplyMethod | undefined {
    const { apply } = this.#options;
    // A patch would remove all that a partial object leaves out.
    if (isPartial) return 'server-side';
    if (earlier) return apply ?? earlier.method ?? 'server-side';
    return apply ?? (manifest.metadata.name ? this.#earlier.methodAround(manifest) : undefined);
  }
}

function judgeCreate(change: Change, method: ApplyMethod | undefined, doubt: string | undefined): Verdict {
  const verdict = send(change, method ? APPLIERS[method].install(change) : { verb: 'create', body: change.manifest });
  if (!doubt) return verdict;
  return withWarnings(verdict, [
    toIssue({ steps: [], code: 'unchecked', message: `is judged as new, since ${doubt}` }),
  ]);
}

function judgeUpdate(change: Change, earlier: Earlier, method: ApplyMethod): Verdict {
  const applier = APPLIERS[method];
  return judgeInPossibleStates(change, earlier, method, (update) => {
    if (update.stored !== earlier.stored) update.api.seed(update.stored);
    const verdict = applier.update(update);
    if (verdict.ok) return withWarnings(verdict, lossesIn(update, verdict.value, applier.tool));
    return { ...verdict, issues: withCauses(verdict.issues, update, applier) };
  });
}

/** What the tool that `--apply` names refuses before it sends anything. */
function objectionsOf(method: ApplyMethod | undefined, { manifest, resource, namespace }: Change): Issue[] {
  const { name, generateName, namespace: named } = manifest.metadata;
  if (method && !name && generateName && !isHook(manifest)) {
    const message = `is required, since ${APPLIERS[method].tool} looks an object up by its name`;
    return [toIssue({ steps: ['metadata', 'name'], code: 'required', message })];
  }
  const isKubectl = method === 'client-side' || method === 'server-side';
  if (!isKubectl || !resource.namespaced || named === (namespace ?? named)) return [];
  const message = `must be ${show(namespace)}, since kubectl refuses any other namespace than the one that -n names`;
  return [toIssue({ steps: ['metadata', 'namespace'], code: 'invalid', message })];
}
