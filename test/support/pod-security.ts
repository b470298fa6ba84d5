import { meetsPodSecurity } from '../../validators/api/pod-security/admission.js';
import { judge } from '../../validators/core/judge.js';
import { Run } from '../../validators/core/run.js';
import { Target } from '../../validators/core/target.js';

/** A Namespace's labels, from `{ enforce: 'baseline', 'warn-version': 'v1.30' }`. */
export const labelled = (modes) =>
  Object.fromEntries(Object.entries(modes).map(([mode, value]) => [`pod-security.kubernetes.io/${mode}`, value]));

/** The result of Pod Security admission alone. */
export function admitted(object, modes, { minor = 34, gates, old } = {}) {
  const run = new Run(new Target(minor, gates));
  const check = () => {
    meetsPodSecurity(object, run, labelled(modes), old);
    return object;
  };
  return judge(run, check, object);
}
