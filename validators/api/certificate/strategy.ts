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
  const hasFailed = ({ conditions = [] }: typeof status): boolean => conditions.some(({ type }) => type === 'Failed');
  if (hasFailed(old) && !hasFailed(status))
    at.refuse(['status', 'conditions'], 'immutable', 'must keep the condition Failed');
  if (old.certificate) unchanged(['status', 'certificate'], status.certificate, old.certificate, at, 'once it is set');
}

export const CERTIFICATES: Strategies = {
  'certificates/*.CertificateSigningRequest': {
    // A server puts in who asked, and here no one is known.
    create({ spec }: CertificateSigningRequest) {
      for (const name of ['username', 'uid', 'groups', 'extra'] as const) delete spec[name];
    },
    // Only the approval subresource gives a verdict.
    updateStatus({ status }: CertificateSigningRequest, old: CertificateSigningRequest) {
      const isVerdict = ({ type }: { type: string }): boolean => type === 'Approved' || type === 'Denied';
      const [given = [], was = []] = [status.conditions, old.status.conditions];
      if (!same(given.filter(isVerdict), was.filter(isVerdict))) status.conditions = deepCopy(old.status.conditions);
    },
    statusTransitions: [outcomeStays],
    beyondObject: ['spec', 'status'],
  },
};
