/** Real kubectl and Helm, run against a server of our own, with no settings but the ones made here. */
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ApplyMethod } from '../../../validators/appliers/methods.js';
import type { Connection, KubernetesObject } from '../client.js';
import { condaPackages } from '../conda.js';

const HELM_BUILDS = { helm3: '3.19.0', helm4: '4.2.0' };

export interface Outcome {
  ok: boolean;
  stdout: string;
  stderr: string;
}

export class Tools {
  readonly #home = mkdtempSync(join(tmpdir(), 'kubeshape-tools-'));
  readonly #bin: string;

  constructor({ connection: { url, token, ca }, bin }: { connection: Connection; bin: string }) {
    this.#bin = bin;
    const cluster = { server: url, 'certificate-authority-data': Buffer.from(ca).toString('base64') };
    const kubeconfig = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'own', cluster }],
      users: [{ name: 'own', user: { token } }],
      contexts: [{ name: 'own', context: { cluster: 'own', user: 'own' } }],
      'current-context': 'own',
    };
    writeFileSync(join(this.#home, 'kubeconfig'), JSON.stringify(kubeconfig), { mode: 0o600 });
  }

  run(tool: 'kubectl' | keyof typeof HELM_BUILDS, args: string[], input = ''): Promise<Outcome> {
    const program =
      tool === 'kubectl'
        ? join(this.#bin, tool)
        : join(condaPackages(`helm-${HELM_BUILDS[tool]}`, [`kubernetes-helm=${HELM_BUILDS[tool]}`]), 'helm');
    const env = {
      HOME: this.#home,
      KUBECONFIG: join(this.#home, 'kubeconfig'),
      HELM_QPS: '1000',
      PATH: process.env['PATH'],
    };
    return new Promise((resolve) => {
      const child = execFile(program, args, { env, maxBuffer: 1 << 30 }, (error, stdout, stderr) =>
        resolve({ ok: !error, stdout, stderr: stderr || (error?.message ?? '') }),
      );
      child.stdin!.end(input || undefined);
    });
  }

  /** Installs or upgrades the objects. Each tool goes on to the next object when one is refused. */
  apply(method: ApplyMethod, objects: KubernetesObject[], namespace: string, release = 'release'): Promise<Outcome> {
    const stream = objects.map((object) => `${JSON.stringify(object)}\n`);
    if (method === 'client-side' || method === 'server-side') {
      const flags = method === 'server-side' ? ['--server-side', '--force-conflicts'] : [];
      return this.run('kubectl', ['apply', '-n', namespace, '-f', '-', ...flags], stream.join(''));
    }
    // The objects are a file of the chart and not its template, so that braces in them stay text.
    const chart = join(this.#home, 'chart');
    mkdirSync(join(chart, 'templates'), { recursive: true });
    writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: chart\nversion: 1.0.0\n');
    writeFileSync(join(chart, 'templates', 'all.yaml'), '{{ .Files.Get "objects" }}');
    writeFileSync(join(chart, 'objects'), stream.map((text) => `---\n# An object.\n${text}`).join(''));
    return this.run(method, ['upgrade', '--install', release, chart, '-n', namespace]);
  }

  remove(): void {
    rmSync(this.#home, { recursive: true, force: true });
  }
}
