import type * as output from 'kubeshape/output/core/v1';
import type { Report } from '../../core/report.js';
import type { Editable, Strategies } from '../../model/strategy.js';
import { same, unchanged } from '../meta/updates.js';

type Node = Editable<output.Node>;
type NodeSpec = Editable<output.NodeSpec>;
type NodeStatus = Editable<output.NodeStatus>;

function assignmentsStay({ spec }: Node, { spec: old }: Node, at: Report): void {
  for (const name of ['podCIDRs', 'providerID'] as const) {
    if (old[name]) unchanged(['spec', name], spec[name], old[name], at, 'once it is set');
  }
}

function addressesDiffer({ status }: Node, _old: Node, at: Report): void {
  status.addresses?.forEach((address, i, all) => {
    if (all.findIndex((other) => same(other, address)) < i) at.duplicate(['status', 'addresses', i], address);
  });
}

/** From this release a server takes no kubelet configuration for a node that has none. */
const CONFIG_DROPPED = 22;

export const NODES: Strategies = {
  'core/v1.Node': {
    prepareForCreate({ spec }: Node, { minor }) {
      if (minor >= CONFIG_DROPPED) delete spec.configSource;
    },
    prepareForUpdate({ spec }: Node, old: Node, { minor }) {
      if (minor >= CONFIG_DROPPED && !old.spec.configSource) delete spec.configSource;
    },
    validateUpdate: [assignmentsStay],
    subresources: {
      status: {
        prepareForUpdate({ status }: Node, old: Node, { minor }) {
          if (minor >= CONFIG_DROPPED && !old.status.config) delete status.config;
        },
        validateUpdate: [addressesDiffer],
      },
    },
  },
  'core/v1.NodeSpec': {
    setDefaults(spec: NodeSpec, { minor }) {
      const first = spec.podCIDR ?? spec.podCIDRs?.[0];
      if (first === undefined || minor < 16) return;
      if (spec.podCIDRs?.[0] !== first) spec.podCIDRs = [first];
      if (first) spec.podCIDR = first;
    },
  },
  'core/v1.NodeStatus': {
    setDefaults(status: NodeStatus) {
      if (status.capacity) status.allocatable ??= { ...status.capacity };
    },
  },
  'node/*.RuntimeClass': { allowCreateOnUpdate: true, allowUnconditionalUpdate: false },
};
