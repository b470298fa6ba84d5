/** Requests and limits, of containers and of whole pods. */
import type { Container, PodSpec, ResourceRequirements } from 'kubeshape/input/core/v1';
import { conforms } from '../../core/format.js';
import { entry, type Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { isExtendedResource, isHugePages, isNativeResource } from '../../formats/resource-names.js';
import { compareQuantities, isWhole, millis, type Quantity, quantityText } from '../../go/quantity.js';

type Amounts = Readonly<Record<string, Quantity>>;

const isCpuOrMemory = (name: string): boolean => name === 'cpu' || name === 'memory';
const canOvercommit = (name: string): boolean => isCpuOrMemory(name) || (isNativeResource(name) && !isHugePages(name));
const amountOf = (amounts: Amounts | undefined, name: string): Quantity | undefined =>
  amounts && Object.hasOwn(amounts, name) ? amounts[name] : undefined;

export function requestsFitLimits({ requests, limits }: ResourceRequirements, at: Report): void {
  at.in('limits', limits, amountsAreWhole);
  at.in('requests', requests, amountsAreWhole);
  for (const name in requests) {
    const request = requests[name]!;
    const limit = amountOf(limits, name);
    if (limit === undefined || limit === request) continue;
    const elastic = canOvercommit(name);
    if ((elastic && compareQuantities(request, limit) <= 0) || millis(request) === millis(limit)) continue;
    at.invalid(['requests', entry(name)], `must ${elastic ? 'be at most' : 'equal'} its limit, ${show(limit)}`);
  }
}

function amountsAreWhole(amounts: Amounts, at: Report): void {
  for (const name in amounts) {
    if (canOvercommit(name)) continue;
    if (isExtendedResource(name) && !isWhole(amounts[name]!)) {
      at.invalid(entry(name), 'must be a whole number');
    } else if (isHugePages(name) && at.minor >= 21 && !fillsPages(amounts[name]!, name.slice('hugepages-'.length))) {
      at.invalid(entry(name), 'must be a whole number of pages, of a size such as "2Mi"');
    }
  }
}

function fillsPages(amount: Quantity, pageSize: string): boolean {
  const size = conforms(pageSize, quantityText) ? millis(pageSize) : 0n;
  return size > 0n && size % 1000n === 0n && ((millis(amount) + 999n) / 1000n) % (size / 1000n) === 0n;
}

/** `computes` says that cpu or memory is asked for elsewhere. */
export function resourcesAreComplete({ requests, limits }: ResourceRequirements, at: Report, computes: boolean): void {
  for (const name in requests) {
    if (!canOvercommit(name) && amountOf(limits, name) === undefined) {
      at.required(['limits', entry(name)], 'to equal the request, as this resource cannot be overcommitted');
    }
  }
  if (computes || (requests?.['cpu'] ?? requests?.['memory'] ?? limits?.['cpu'] ?? limits?.['memory']) !== undefined)
    return;
  if (Object.keys({ ...requests, ...limits }).some(isHugePages)) {
    at.forbidden([], 'must have cpu or memory beside huge pages');
  }
}

export function containerResourcesAreComplete({ resources }: Container, at: Report): void {
  at.in('resources', resources, loneResourcesAreComplete);
}

export function loneResourcesAreComplete(resources: ResourceRequirements, at: Report): void {
  resourcesAreComplete(resources, at, false);
}

export function overheadIsWellFormed(overhead: Amounts, at: Report): void {
  amountsAreWhole(overhead, at);
  resourcesAreComplete({ limits: overhead }, at, false);
}

export function podResourcesCoverContainers(spec: PodSpec, at: Report, isPod: boolean): void {
  const { resources, containers } = spec;
  if (!resources) return;
  const needs = peakNeeds(spec, isPod);
  at.in('resources', resources, resourcesAreComplete, isPod && (needs.has('cpu') || needs.has('memory')));
  if (resources.claims) at.forbidden(['resources', 'claims'], 'can be set only on a container');

  for (const side of ['requests', 'limits'] as const) {
    for (const [name, amount] of Object.entries(resources[side] ?? {})) {
      const where = ['resources', side, entry(name)];
      // A Pod's missing request becomes what its containers need, and that must fit its limit.
      const binds =
        side === 'requests' || (amountOf(resources.requests, name) === undefined && (isPod || isHugePages(name)));
      if (!isCpuOrMemory(name) && !isHugePages(name)) {
        at.forbidden(where, 'can be set only on a container: a pod takes cpu, memory and hugepages-<size>');
      } else if (binds && (needs.get(name) ?? 0n) > millis(amount)) {
        at.invalid(where, `must be at least what the containers need together, ${Number(needs.get(name)) / 1000}`);
      }
    }
  }
  containers.forEach((container, i) => {
    for (const [name, amount] of Object.entries(container.resources?.limits ?? {})) {
      const limit = amountOf(resources.limits, name);
      if (limit === undefined || !isCpuOrMemory(name) || millis(amount) <= millis(limit)) continue;
      at.invalid(['containers', i, 'resources', 'limits', entry(name)], `must be at most the pod's, ${show(limit)}`);
    }
  });
}

/** The most that the containers ask for at one time, in thousandths. In a Pod, a limit stands for a missing request. */
export function peakNeeds({ containers, initContainers = [] }: PodSpec, isPod: boolean): Map<string, bigint> {
  const running = new Map<string, bigint>();
  const peak = new Map<string, bigint>();
  const start = ({ resources: { requests, limits } = {} }: Container, stays: boolean): void => {
    for (const [name, amount] of Object.entries({ ...limits, ...requests })) {
      if (!isPod && !isHugePages(name) && amountOf(requests, name) === undefined) continue;
      const total = (running.get(name) ?? 0n) + millis(amount);
      if (stays) running.set(name, total);
      if (total >= (peak.get(name) ?? 0n)) peak.set(name, total);
    }
  };
  for (const container of initContainers) start(container, container.restartPolicy === 'Always');
  for (const container of containers) start(container, true);
  return peak;
}

/** Asked of a Pod, but not of a template. */
export function hugePagesHaveOneSize({ containers }: PodSpec, at: Report): void {
  const names = containers.flatMap(({ resources }) => Object.keys({ ...resources?.requests, ...resources?.limits }));
  if (new Set(names.filter(isHugePages)).size > 1) at.invalid('containers', 'can use only one size of huge pages');
}
