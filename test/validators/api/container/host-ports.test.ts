import { app, containerVerdicts, helper, specVerdicts, templateVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const web = { containerPort: 80, hostPort: 8080 };
const pair = (first, second) => [
  { ...app, ports: [first] },
  { ...helper, ports: [second] },
];
const shared = { hostNetwork: true, containers: pair({ containerPort: 80 }, { containerPort: 80 }) };
const second = 'containers[1].ports[0].hostPort';

containerVerdicts('ports', [
  ['no number', { ports: [{ name: 'http' }] }, 'required ports[0].containerPort'],
  ['a number too high', { ports: [{ containerPort: 65_536 }] }, 'range ports[0].containerPort'],
  [
    'a number twice',
    { ports: [{ containerPort: 80 }, { containerPort: 80 }] },
    'warns fails-later ports[1].containerPort',
  ],
  [
    'a name twice',
    {
      ports: [
        { name: 'http', containerPort: 80 },
        { name: 'http', containerPort: 81 },
      ],
    },
    'duplicate ports[1].name',
  ],
]);

specVerdicts('host ports', [
  ['one twice', { containers: pair(web, { ...web, protocol: 'TCP' }) }, `duplicate ${second}`],
  ['one for two protocols', { containers: pair(web, { ...web, protocol: 'UDP' }) }, 'ok'],
  [
    'one on two addresses',
    { containers: pair(web, { ...web, hostIP: '0.0.0.0' }) },
    'warns suspicious containers[1].ports[0]',
  ],
  [
    'one in two init containers',
    { 'containers.0.name': 'main', initContainers: pair(web, web) },
    'warns suspicious initContainers[1].ports[0]',
  ],
  [
    'one twice in an init container',
    { initContainers: [{ ...helper, ports: [web, web] }] },
    'duplicate initContainers[0].ports[1].hostPort',
  ],
  [
    "a mapping on the host's network",
    { hostNetwork: true, 'containers.0.ports': [web] },
    'invalid containers[0].ports[0].hostPort',
  ],
  [
    "an init container's mapping on the host's network",
    { hostNetwork: true, initContainers: [{ ...helper, ports: [web] }] },
    'ok',
  ],
  ["one container port twice on the host's network", shared, `duplicate ${second}`],
]);

templateVerdicts("a template on the host's network", [
  ['one container port twice', { spec: shared }, 'warns suspicious spec.containers[1].ports[0]', on(28)],
  ['one container port twice, while templates were defaulted', { spec: shared }, `duplicate spec.${second}`, on(27)],
]);
