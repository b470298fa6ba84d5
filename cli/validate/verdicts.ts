/** The verdict on one object, with all that the run knows beyond its kind. */

import { dirname } from 'node:path';
import type { Issue, LocatedIssue, Result } from '../../validators/core/issue.js';
import { isObject } from '../../validators/core/values.js';
import type { Shape } from '../../validators/model/schema.js';
import { Identities } from '../../validators/yaml/identities.js';
import type { Filed, Input } from '../inputs/input.js';
import type { Identity } from '../reporters/reporter.js';
import { Kustomizations, type Role } from '../sources/kustomize.js';
import { type Judge, judgeUnrendered, withCauses } from '../sources/unrendered.js';
import type { Clusters } from './clusters.js';
import type { Definition } from './custom-kinds.js';
import type { Kinds } from './kinds.js';
import type { ValidateOptions } from './options.js';

export class Verdicts {
  readonly #inputs: Input[];
  readonly #kinds: Kinds;
  readonly #clusters: Clusters;
  readonly #options: ValidateOptions;
  /** By folder, since those of two overlays are not applied together. The inputs that are named share one. */
  readonly #identities = new Map<string, Identities>();
  #kustomizations: Kustomizations | undefined;

  constructor(inputs: Input[], kinds: Kinds, clusters: Clusters, options: ValidateOptions) {
    this.#inputs = inputs;
    this.#kinds = kinds;
    this.#clusters = clusters;
    this.#options = options;
  }

  get #kustomized(): Kustomizations {
    return (this.#kustomizations ??= new Kustomizations(this.#inputs));
  }

  /** What a kustomization lists the input as, if the run takes that into account. */
  roleOf(input: Input): Role | undefined {
    return this.#options.sources ? this.#kustomized.roleOf(input.name) : undefined;
  }

  /** It is a promise only where something has to be loaded first. */
  of(
    manifest: Filed,
    identity: Identity,
    input: Input,
  ): Result<unknown, LocatedIssue> | Promise<Result<unknown, LocatedIssue>> {
    const role = this.roleOf(input);
    const shape = role ? 'patch' : this.#options.as;
    const definition = this.#kinds.definitionFor(identity, input);
    if (definition instanceof Promise) return definition.then(() => this.of(manifest, identity, input));
    const judge = this.#judgeOf(definition, shape, !role, input.name);
    return manifest.judge((object) => {
      let verdict =
        this.#options.sources && isObject(object)
          ? judgeUnrendered(object, judge, this.#kustomized.placesIn(input.name, object), role)
          : judge(object);
      if (!verdict.ok)
        return { ...verdict, issues: this.#explained(verdict.issues, manifest, input, definition, judge) };
      if (shape === 'input') verdict = this.#identitiesAround(input).note(verdict, manifest.file, manifest.source.line);
      return verdict;
    });
  }

  #judgeOf({ validate, customs }: Definition, shape: Shape, isApplied: boolean, file: string): Judge {
    const { held, declared } = isApplied ? this.#clusters : ({} as Clusters);
    const options = shape === this.#options.as ? this.#options : { ...this.#options, as: shape };
    return (object) => {
      const result = held?.judge(object, customs, shape === 'patch', file) ?? validate(object, options);
      // What the cleaned value would lose is nothing to the command, which hands on no value.
      if (shape === 'patch') result.warnings = result.warnings.filter(({ code }) => code !== 'data-loss');
      return result.ok && declared ? declared.advise(result, object, customs) : result;
    };
  }

  #identitiesAround({ name, found }: Input): Identities {
    const folder = found ? dirname(name) : '';
    if (!this.#identities.has(folder)) this.#identities.set(folder, new Identities());
    return this.#identities.get(folder)!;
  }

  /** Says where an issue may be no fault of the object's. */
  #explained(
    issues: Issue[],
    { object, source: { text } }: Filed,
    input: Input,
    { schemaFile }: Definition,
    judge: Judge,
  ): Issue[] {
    let explained = issues;
    if (!this.#options.sources && isObject(object) && issues[0]!.code !== 'unknown-kind') {
      const [role, places] = [this.#kustomized.roleOf(input.name), this.#kustomized.placesIn(input.name, object)];
      if (role === 'patch' || role === 'targeted') explained = withCauses(issues, object, undefined, role);
      else if (places.length > 0 || /\$\{|ENC\[/.test(text))
        explained = withCauses(issues, object, judgeUnrendered(object, judge, places, undefined), undefined);
    }
    if (!schemaFile) return explained;
    const doubt = ` (by the catalog schema ${schemaFile}, which may be out of date)`;
    return explained.map((issue) =>
      issue.path[0] === 'metadata' ? issue : { ...issue, message: issue.message + doubt },
    );
  }
}
