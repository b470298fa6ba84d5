/** Which of the server's rules the strict types state, and in what words. `validate` has them all. */
import type { Choice, Pattern, State } from '../../../validators/checks/choices.js';
import { type Definition, idPattern } from '../../../validators/model/schema.js';
import { and, type Condition, count, is, not, or, UNKNOWN, valuesOf } from './table.js';

/** What an object must keep to, and what an error says if it does not. */
export interface Rule extends Condition {
  says: string;
}

interface Adjustment {
  /** The choices that the type states, given those that the server makes. */
  choices?: (all: Choice[]) => Choice[];
  /** All of them in one phrase, where a phrase for each would be too long. */
  says?: string;
}

const withoutUnless = (all: Choice[]): Choice[] => all.filter((choice) => !choice.unless);

const ADJUSTMENTS: Record<string, Adjustment> = {
  // Programs extend these and put them together from parts, so they stay interfaces and take any part as it is.
  '{core,events}/*.{Container,Event,Pod,SecurityContext,TopologySpreadConstraint,VolumeMount}': { choices: () => [] },
  'batch/*.{Job,JobTemplateSpec}': { choices: () => [] },
  '{extensions,networking}/*.IngressSpec': { choices: () => [] },
  'core/v1.PodSpec': { choices: (all) => all.filter((choice) => isUnconditional(choice) && !choice.in) },
  'batch/*.JobSpec': { choices: (all) => all.filter(isUnconditional) },
  // A workload finds its pods by their labels, so its template has metadata.
  '{apps,core,extensions}/*.{DaemonSet,Deployment,ReplicaSet,ReplicationController,StatefulSet}Spec': {
    choices: (all) => [...all, { in: ['template'], has: { metadata: true } }],
  },
  // This gives a PodTemplate a template type of its own, which does not require metadata.
  'core/v1.PodTemplate': { choices: () => [{ in: ['template'], has: { spec: true } }] },
  // Overlays change a Service's type, and helpers that write a selector take the type as a parameter.
  'core/v1.ServiceSpec': {
    choices: () => [{ if: { type: ['ExternalName'] }, among: ['selector', 'externalName'], count: 'atLeastOne' }],
    says: 'needs externalName when type is ExternalName',
  },
  'core/v1.{AppArmor,Seccomp}Profile': { says: 'has localhostProfile exactly when type is Localhost' },
  'core/v1.PersistentVolumeSpec': { says: 'needs exactly one source, and nodeAffinity with local' },
  'core/v1.Toleration': { says: 'needs a key or Exists; Exists takes no value; tolerationSeconds needs NoExecute' },
  '{apps,extensions}/*.DeploymentStrategy': { says: 'Recreate has no rollingUpdate' },
  'core/v1.Volume': { says: 'can have only one source' },
  '{core,meta}/v1.{Field,Label,Node}SelectorRequirement': {
    says: 'has values unless operator is Exists or DoesNotExist',
  },
  'core/v1.EnvVarSource': { says: 'needs exactly one reference' },
  // An error about a second of these large fields would be too long to read.
  'autoscaling/*.MetricSpec': { choices: withoutUnless, says: 'needs the field that its type names' },
  'flowcontrol/*.Subject': { choices: withoutUnless, says: 'needs the field that its kind names' },
  'networking/*.IngressClassParametersReference': { says: 'has namespace exactly when scope is Namespace' },
  'networking/v1.IngressBackend': { says: 'needs exactly one of service, resource' },
  'networking/*.ServiceBackendPort': { says: 'needs exactly one of name, number' },
  // Helpers add either selector only if they are given one.
  '{extensions,networking}/*.NetworkPolicyPeer': {
    choices: (all) => all.filter((choice) => !choice.count),
    says: 'cannot have both selectors and ipBlock',
  },
  'rbac/*.PolicyRule': { says: 'needs apiGroups and resources, or else nonResourceURLs' },
  'rbac/*.Subject': { says: 'has no apiGroup if it is a ServiceAccount' },
};

const PATTERNS = Object.entries(ADJUSTMENTS).map(([glob, adjustment]) => [idPattern(glob), adjustment] as const);

export const adjustmentOf = ({ id, custom }: Definition): Adjustment =>
  (custom ? undefined : PATTERNS.find(([pattern]) => pattern.test(id))?.[1]) ?? {};

export const isUnconditional = (choice: Choice): boolean => !choice.if && !choice.unless;

const fits = (owner: Definition, pattern: Pattern = {}): Condition =>
  and(...Object.entries(pattern).map(([name, state]) => is(owner, name, state)));

/** That a choice asks something of an object. No type means "any string but this one", so free text decides nothing. */
function premiseOf(owner: Definition, { if: premise, unless }: Choice): Condition {
  const asks = and(fits(owner, premise), ...(unless ? [not(fits(owner, unless))] : []));
  return asks.tests.every(([name, state]) => typeof state === 'boolean' || valuesOf(owner.properties[name]!))
    ? asks
    : UNKNOWN;
}

const COUNTS = {
  atLeastOne: [1, Infinity, 'needs at least one of'],
  atMostOne: [0, 1, 'can have only one of'],
  exactlyOne: [1, 1, 'needs exactly one of'],
} as const;

/** That so many of some conditions hold, each of which says its name. */
export function countRule(how: keyof typeof COUNTS, among: Rule[]): Rule {
  const [least, most, words] = COUNTS[how];
  return { ...count(least, most, among), says: `${words} ${among.map(({ says }) => says).join(', ')}` };
}

/** A choice about an object's own fields. */
export function ruleOf(owner: Definition, choice: Choice): Rule {
  const { if: premise = {}, unless = {}, has = {}, among = [] } = choice;
  const given = among.map((name) => ({ ...is(owner, name, true), says: name }));
  const counted = choice.count ? [countRule(choice.count, given)] : [];
  const demands = [...demandsOf(Object.entries(has)), ...counted.map(({ says }) => says)];
  const when = Object.entries(premise).filter(([name]) => !Object.hasOwn(unless, name));
  const says = demands.join(' and ') + clause('when', when) + excuseOf(Object.entries(unless));
  return { ...or(not(premiseOf(owner, choice)), and(fits(owner, has), ...counted)), says };
}

/** An error has room for this many characters of rules. */
const LONGEST_TEXT = 120;

/** What an error says of a type's rules. Where they are many, it names their fields, and its last line says more. */
export function wordingOf(definition: Definition, rules: Rule[]): string {
  const text = adjustmentOf(definition).says ?? [...new Set(rules.map(({ says }) => says))].join('; ');
  if (text.length <= LONGEST_TEXT) return text;
  const fields = [...new Set(rules.flatMap(({ tests }) => tests.map(([name]) => name)))];
  const short = rules.length > 1 ? `allows only some combinations of ${fields.join(', ')}` : text;
  return short.length <= LONGEST_TEXT ? short : `${short.slice(0, LONGEST_TEXT)}…`;
}

type Term = [name: string, state: State];

const listed = (values: Exclude<State, boolean>): string => values.filter((value) => value !== null).join(' or ');

function demandsOf(terms: Term[]): string[] {
  const [needed, barred] = [true, false].map((state) =>
    terms
      .filter((term) => term[1] === state)
      .map(([name]) => name)
      .join(', '),
  );
  const values = terms.map(([name, state]) =>
    typeof state === 'boolean' ? '' : `can only have ${name} ${listed(state)}`,
  );
  return [needed ? `needs ${needed}` : '', ...values, barred ? `cannot have ${barred}` : ''].filter(Boolean);
}

function excuseOf(terms: Term[]): string {
  const isDoubleNegative = terms.length > 0 && terms.every(([, state]) => state === false);
  return isDoubleNegative ? ` with ${terms.map(([name]) => name).join(' or ')}` : clause('unless', terms);
}

function clause(word: string, terms: Term[]): string {
  const phrases = terms.map(
    ([name, state]) => `${name} is ${typeof state === 'boolean' ? (state ? 'set' : 'not set') : listed(state)}`,
  );
  return phrases.length > 0 ? ` ${word} ${phrases.join(' and ')}` : '';
}
