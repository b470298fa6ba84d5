/** The moves that a conversion has made, by which a place is traced from one version to the other. */
import type { PathKey } from '../../core/issue.js';
import { startsWith } from '../../core/values.js';

interface Move {
  from: PathKey[];
  to: PathKey[];
  isCopy: boolean;
}

/** The numbers of the moves from or to a place, and the same for the places below it. */
interface Index {
  moves: number[];
  below: Map<PathKey, Index>;
}

const newIndex = (): Index => ({ moves: [], below: new Map() });

export class MoveLog {
  readonly #moves: Move[] = [];
  readonly #index = newIndex();

  add(move: Move): void {
    for (const path of [move.from, move.to]) {
      const index = path.reduce(
        ({ below }, key) => below.get(key) ?? below.set(key, newIndex()).get(key)!,
        this.#index,
      );
      index.moves.push(this.#moves.length);
    }
    this.#moves.push(move);
  }

  /** The numbers of the moves that bear on a place, in order. */
  #around(place: PathKey[]): number[] {
    let index: Index | undefined = this.#index;
    return place.flatMap((key) => (index = index?.below.get(key))?.moves ?? []).sort((a, b) => a - b);
  }

  origin(place: PathKey[], before = Infinity): PathKey[] | undefined {
    const last = this.#around(place).findLast((number) => number < before);
    if (last === undefined) return place;
    const { from, to, isCopy } = this.#moves[last]!;
    if (startsWith(place, to)) return this.origin([...from, ...place.slice(to.length)], last);
    return isCopy ? this.origin(place, last) : undefined;
  }

  destination(place: PathKey[]): PathKey[] {
    return this.#moves.reduce(
      (at, { from, to }) => (startsWith(at, from) ? [...to, ...at.slice(from.length)] : at),
      place,
    );
  }
}
