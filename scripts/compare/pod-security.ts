/** Judges the test files of kubernetes/pod-security-admission: `LEVEL/VERSION/{pass,fail}/*.yaml`. */
import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { meetsPodSecurity } from '../../validators/api/pod-security/admission.js';
import { Run } from '../../validators/core/run.js';
import { Target } from '../../validators/core/target.js';
import { main } from '../main.js';
import { objectsIn } from './objects.js';

await main(() => {
  const [folder] = process.argv.slice(2);
  const files = (folder ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []).filter((file) =>
    file.endsWith('.yaml'),
  );
  if (!folder || files.length === 0)
    throw new Error('give the test/testdata folder of kubernetes/pod-security-admission');
  const wrong = files.filter((file) => {
    const [level = '', version = '', verdict] = file.split(sep);
    const run = new Run(new Target(Infinity));
    const labels = {
      'pod-security.kubernetes.io/enforce': level,
      'pod-security.kubernetes.io/enforce-version': version,
    };
    const pods = objectsIn(join(folder, file));
    for (const pod of pods) meetsPodSecurity(pod, run, labels);
    return pods.length === 0 || verdict !== (run.faults.length === 0 ? 'pass' : 'fail');
  });
  console.log([...wrong, `${files.length - wrong.length} of ${files.length} right`].join('\n'));
  if (wrong.length > 0) process.exitCode = 1;
});
