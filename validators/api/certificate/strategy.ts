import type * as output from 'kubeshape/output/certificates/v1';
import type { Editable, Strategies } from '../../model/strategy.js';

type CertificateSigningRequest = Editable<output.CertificateSigningRequest>;

export const CERTIFICATES: Strategies = {
  'certificates/*.CertificateSigningRequest': {
    // A server puts in who asked, and here no one is known.
    create({ spec }: CertificateSigningRequest) {
      for (const name of ['username', 'uid', 'groups', 'extra'] as const) delete spec[name];
    },
    beyondObject: ['spec', 'status'],
  },
};
