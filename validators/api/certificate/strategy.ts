import type * as output from 'kubeshape/output/certificates/v1';
import type { Report } from '../../core/report.js';
import { deepCopy } from '../../core/values.js';
import type { Editable, Strategies } from '../../model/strategy.js';
import { same, unchanged } from '../meta/updates.js';

type CertificateSigningRequest = Editable<output.CertificateSigningRequest>;

function outcomeStays(
  { status }: CertificateSigningRequest,
  { status: old }: CertificateSigningRequest,
  at: Report,
): void {
  for (const outcome of ['Approved', 'Denied', 'Failed']) {
    const has = ({ conditions = [] }: typeof status): boolean => conditions.some(({ type }) => type === outcome);
    if (has(old) && !has(status))
      at.refuse(['status', 'conditions'], 'immutable', `must keep the condition ${outcome}`);
  }
  if (old.certificate) unchanged(['status', 'certificate'], status.certificate, old.certificate, at, 'once it is set');
}

const isDecision = ({ type }: { type: string }): boolean => type === 'Approved' || type === 'Denied';

/** Only the approval subresource approves or denies. */
function keepDecision({ status }: CertificateSigningRequest, old: CertificateSigningRequest): void {
  const [given = [], was = []] = [status.conditions, old.status.conditions];
  if (!same(given.filter(isDecision), was.filter(isDecision))) status.conditions = deepCopy(old.status.conditions);
}

function stampConditions({ status }: CertificateSigningRequest, old: CertificateSigningRequest, now: string): void {
  for (const condition of status.conditions ?? []) {
    const was = old.status.conditions?.find(({ type }) => type === condition.type);
    condition.lastUpdateTime ??= now;
    condition.lastTransitionTime ??= (was?.status === condition.status && was.lastTransitionTime) || now;
  }
}

export const CERTIFICATES: Strategies = {
  'certificates/*.CertificateSigningRequest': {
    prepareForCreate({ spec }: CertificateSigningRequest, { user }) {
      for (const name of ['username', 'uid', 'groups', 'extra'] as const) delete spec[name];
      Object.assign(spec, deepCopy(user));
    },
    resetFields: ['spec', 'status'],
    subresources: {
      status: {
        prepareForUpdate(request: CertificateSigningRequest, old: CertificateSigningRequest, { now }) {
          keepDecision(request, old);
          stampConditions(request, old, now);
        },
        validateUpdate: [outcomeStays],
      },
      approval: {
        resetFields: ['spec', 'status.certificate'],
        prepareForUpdate: (request: CertificateSigningRequest, old: CertificateSigningRequest, { now }) =>
          stampConditions(request, old, now),
        validateUpdate: [outcomeStays],
      },
    },
  },
};
