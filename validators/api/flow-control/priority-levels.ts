import type {
  LimitedPriorityLevelConfiguration,
  PriorityLevelConfiguration,
  QueuingConfiguration,
} from 'kubeshape/input/flowcontrol/v1';
import { entry, type Report } from '../../core/report.js';

export const DEFAULT_SHARES = 30;
export const DEFAULT_QUEUES = 64;
export const DEFAULT_HAND_SIZE = 8;
/** How much of a request's hash there is to deal a hand of queues from. */
const HASH_BITS = 60;
const CATCH_ALL_SHARES = 5;
export const ZERO_SHARES = 'flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares';

export function mandatoryLevelsAreUnchanged({ metadata, spec }: PriorityLevelConfiguration, at: Report): void {
  const name = metadata.name;
  if ((name === 'exempt') !== (spec.type === 'Exempt')) {
    at.invalid(['spec', 'type'], 'must be Exempt for the level named "exempt", and Limited for any other');
  } else if (name === 'catch-all' && spec.limited && at.wellFormed && !isCatchAll(spec.limited)) {
    at.invalid(
      'spec',
      `must give "catch-all" ${CATCH_ALL_SHARES} shares, no lending, no borrowing limit and no queues`,
    );
  }
}

/** Before v1beta3 the shares were called assured. */
function isCatchAll(limited: LimitedPriorityLevelConfiguration & { assuredConcurrencyShares?: number }): boolean {
  return (
    (limited.nominalConcurrencyShares ?? limited.assuredConcurrencyShares) === CATCH_ALL_SHARES &&
    !limited.lendablePercent &&
    limited.borrowingLimitPercent === undefined &&
    limited.limitResponse.type === 'Reject'
  );
}

export function zeroSharesNeedNoAnnotation({ metadata }: Partial<PriorityLevelConfiguration>, at: Report): void {
  if (metadata?.annotations?.[ZERO_SHARES] !== undefined) {
    at.forbidden(['metadata', 'annotations', entry(ZERO_SHARES)], 'can be used only in v1beta3');
  }
}

export function handCanBeDealt(queuing: QueuingConfiguration, at: Report): void {
  const queues = queuing.queues || DEFAULT_QUEUES;
  const most = Math.min(queues, Math.floor(HASH_BITS / Math.log2(queues)));
  if ((queuing.handSize || DEFAULT_HAND_SIZE) > most) {
    const given = queuing.handSize ? '' : `, and is ${DEFAULT_HAND_SIZE} by default`;
    at.refuse('handSize', 'range', `must be at most ${most} with ${queues} queues${given}`);
  }
}
