/** Judges labelled changes as the command would, and counts how often the real tools did the same. */
import { readCrd } from '../../../validators/api/custom-resource/definitions.js';
import { APPLY_METHODS } from '../../../validators/appliers/methods.js';
import { cel } from '../../../validators/cel/index.js';
import { canonical, type Fields } from '../../../validators/core/values.js';
import type { CustomKind } from '../../../validators/model/crd.js';
import { Upgrade, type UpgradeResult } from '../../../validators/project/upgrade/index.js';
import type { KubernetesObject } from '../client.js';
import { describe } from '../tally.js';
import { NAMESPACE } from './changes.js';
import type { Label } from './labels.js';

/** What `--cluster` is given, and whether `--apply` is. An old manifest cannot show what another writer did. */
const SOURCES = {
  'a dump': ({ before }: Label) => ({ held: before, isNamed: false }),
  'old manifests': ({ old, drifted }: Label) => (drifted ? undefined : { held: old, isNamed: true }),
  'a dump without managers': ({ before }: Label) => ({
    held: { ...before, metadata: { ...before.metadata, managedFields: undefined } },
    isNamed: true,
  }),
};
type Source = keyof typeof SOURCES;

interface Row {
  changes: number;
  refused: number;
  missed: number;
  wronglyRefused: number;
  /** Of those that both sides accept. */
  storedOtherwise: number;
}

export class Score {
  readonly disagreements: (Label & { source: Source; disagreement: keyof Row; ours: string })[] = [];
  readonly #rows = new Map<string, Row>();
  /** Custom resources share these, since their kinds are slow to compile and they do not bear on each other. */
  readonly #upgrades = new Map<string | undefined, Upgrade>();
  readonly #customs: CustomKind[];
  readonly #kubernetes: string;

  constructor(crds: KubernetesObject[], kubernetes: string) {
    this.#customs = crds.flatMap((crd) => readCrd(crd, (value) => ({ ok: true, value, warnings: [] })));
    this.#kubernetes = kubernetes;
  }

  add(label: Label): void {
    for (const source of Object.keys(SOURCES) as Source[]) {
      const ours = this.#judge(label, source);
      if (!ours) continue;
      const key = `${label.method} from ${source}`;
      const row = this.#rows.get(key) ?? { changes: 0, refused: 0, missed: 0, wronglyRefused: 0, storedOtherwise: 0 };
      this.#rows.set(key, row);
      row.changes++;
      if (!label.after) row.refused++;
      const note = (disagreement: keyof Row, said: string): void => {
        row[disagreement]++;
        this.disagreements.push({ ...label, source, disagreement, ours: said });
      };
      if (ours.apply !== label.method) throw new Error(`${key} was judged as ${ours.apply}`);
      if (!ours.ok && label.after) note('wronglyRefused', describe(ours.issues));
      else if (ours.ok && !label.after) note('missed', describe(ours.warnings));
      else if (ours.ok && contentOf(ours.value) !== contentOf(label.after))
        note('storedOtherwise', contentOf(ours.value));
    }
  }

  #judge(label: Label, source: Source): UpgradeResult | undefined {
    const given = SOURCES[source](label);
    if (!given) return undefined;
    const { apiVersion, kind } = label.old;
    const customs = this.#customs.filter((one) => one.kind === kind && apiVersion.startsWith(`${one.group}/`));
    const apply = given.isNamed ? label.method : undefined;
    const key = customs.length > 0 ? `${label.method} ${source}` : undefined;
    const upgrade =
      this.#upgrades.get(key) ?? new Upgrade({ kubernetes: this.#kubernetes, namespace: NAMESPACE, apply }, () => cel);
    if (key) this.#upgrades.set(key, upgrade);
    upgrade.hold(given.held, customs, 'old');
    return upgrade.judge(label.next, customs, false);
  }

  /** The lowest agreement on the verdict, from the two sources that can show it. */
  get lowest(): number {
    const rows = [...this.#rows].filter(([key]) => !key.endsWith('managers'));
    return Math.min(...rows.map(([, row]) => agreementOf(row)));
  }

  get table(): Record<string, Row & { agreement: string }> {
    const keys = Object.keys(SOURCES).flatMap((source) => APPLY_METHODS.map((method) => `${method} from ${source}`));
    return Object.fromEntries(
      keys.flatMap((key) => {
        const row = this.#rows.get(key);
        return row ? [[key, { ...row, agreement: `${agreementOf(row).toFixed(2)}%` }]] : [];
      }),
    );
  }
}

const agreementOf = ({ changes, missed, wronglyRefused }: Row): number =>
  100 * (1 - (missed + wronglyRefused) / changes);

/** An object without what a server picks by chance. */
export function contentOf(object: unknown): string {
  const { metadata: _, status: _status, ...content } = object as Fields;
  return canonical(
    JSON.parse(JSON.stringify(content), (key, value: unknown) =>
      /nodePort$|^clusterIPs?$|controller-uid$/i.test(key) ? undefined : value,
    ),
  ).replace(/kube-api-access-\w+/g, '');
}
