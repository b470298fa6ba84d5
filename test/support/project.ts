import { relative, resolve } from 'node:path';
import { host } from '../../host/index.js';
import { inputsAt, renderedProject, settingsOf } from '../../validators/project/index.js';
import { workspace } from './workspace.js';

export const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: nginx
`;

/** A Flux Kustomization, with lines to add to its `spec`. */
export const flux = (path, lines = '', name = 'apps') => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: ${name}, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ${path}
${lines.replace(/^(?=.)/gm, '  ')}`;

/**
 * Judges a repository with `--sources`, in this process. A finding is `code file:line`, with a `~` before a warning, and
 * a tree that is not built is `skipped file`.
 */
export async function judgedSources(files, kustomize, { paths = ['.'], cluster = [], ...config } = {}) {
  const { root, path } =
    typeof files.path === 'function' ? files : workspace({ '.git/HEAD': '', ...files }, { linked: false });
  const stated = { kubernetes: '1.34', sources: true, 'ignore-unknown-kinds': true, cluster: cluster.map(path) };
  const settings = settingsOf({ ...stated, ...config }, host);
  const rendition = await renderedProject(inputsAt(paths.map(path), host, settings), settings, host, kustomize);
  const verdicts = [];
  for (const input of rendition.loose) verdicts.push(...(await rendition.project.verdictsOn(input)));
  verdicts.push(...(await rendition.verdictsOnBuilds()));
  const short = (file) => relative(root, resolve(file));
  const findings = verdicts.flatMap(({ file, issues, warnings, skip }) => {
    const said = (mark) => (issue) => `${mark}${issue.code} ${short(issue.file ?? file)}:${issue.line}`;
    return skip === 'kustomizations' ? `skipped ${short(file)}` : [...issues.map(said('')), ...warnings.map(said('~'))];
  });
  const valid = verdicts.filter(({ status }) => status === 'valid').length;
  return { verdicts, findings, valid, short, issues: verdicts.flatMap(({ issues }) => issues) };
}
