/** A real kube-apiserver with its etcd, from conda-forge, on loopback. */
import { type ChildProcess, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../../validators/core/issue.js';
import { Client, type Connection } from './client.js';
import { condaPackages } from './conda.js';

/** The builds that conda-forge has. */
const BUILDS =
  '1.17.5 1.18.8 1.20.3 1.21.2 1.22.4 1.23.6 1.24.3 1.25.3 1.29.4 1.30.3 1.31.4 1.32.3 1.33.4 1.34.3'.split(' ');

/** Admission that depends on what else a cluster holds. */
const STATEFUL_ADMISSION =
  'NamespaceLifecycle,LimitRanger,ServiceAccount,Priority,RuntimeClass,ResourceQuota,DefaultStorageClass,' +
  'DefaultTolerationSeconds,MutatingAdmissionWebhook,ValidatingAdmissionWebhook,StorageObjectInUseProtection,' +
  'PersistentVolumeClaimResize,TaintNodesByCondition';

/** The flags for a server with the admission that users have, short of calling out to webhooks. */
export const DEFAULT_ADMISSION = { 'disable-admission-plugins': 'MutatingAdmissionWebhook,ValidatingAdmissionWebhook' };

/** What 1.16 turned off and 1.17 can still serve. */
const RETIRED = ['deployments', 'daemonsets', 'replicasets', 'networkpolicies', 'podsecuritypolicies']
  .map((resource) => `extensions/v1beta1/${resource}=true`)
  .concat('apps/v1beta1=true', 'apps/v1beta2=true');

const START_SECONDS = 120;

interface Server {
  connection: Connection;
  /** The folder of etcd, kube-apiserver and kubectl. */
  bin: string;
  /** Starts the controllers that a cluster in memory has too: of garbage, of namespaces and of service accounts. */
  startControllers(): void;
  stop(): Promise<void>;
}

function install(minor: number): string {
  const build = BUILDS.find((version) => version.startsWith(`1.${minor}.`));
  if (!build) throw new UsageError(`conda-forge has no server for 1.${minor}; it has ${BUILDS.join(', ')}`);
  return condaPackages(build, [`kubernetes-server=${build}`, `kubernetes-client=${build}`, 'etcd']);
}

async function freePorts(count: number): Promise<number[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(listeners.map((listener) => once(listener, 'listening')));
  const ports = listeners.map((listener) => (listener.address() as AddressInfo).port);
  await Promise.all(listeners.map((listener) => once(listener.close(), 'close')));
  return ports;
}

/** `flags` are further flags of kube-apiserver, by name. */
export async function startServer(minor: number, flags: Record<string, string> = {}): Promise<Server> {
  const bin = install(minor);
  const home = mkdtempSync(join(tmpdir(), 'kubeshape-server-'));
  const [etcd, peer, url] = (await freePorts(3)).map((port, i) => `${i < 2 ? 'http' : 'https'}://127.0.0.1:${port}`);
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  writeFileSync(join(home, 'sa.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
  writeFileSync(join(home, 'tokens.csv'), `${token},admin,1,system:masters\n`);

  const log = openSync(join(home, 'log'), 'a');
  const launch = (program: string, all: Record<string, unknown>): ChildProcess => {
    const args = Object.entries(all).map(([flag, value]) => `--${flag}=${String(value)}`);
    return spawn(join(bin, program), args, { cwd: home, stdio: ['ignore', log, log] });
  };
  const children = [
    launch('etcd', {
      'listen-client-urls': etcd,
      'advertise-client-urls': etcd,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      ...(minor >= 29 && { 'unsafe-no-fsync': true }),
      'initial-cluster': `default=${peer}`,
    }),
    launch('kube-apiserver', {
      'etcd-servers': etcd,
      'cert-dir': 'certs',
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': new URL(url!).port,
      'endpoint-reconciler-type': 'none',
      'service-cluster-ip-range': '10.96.0.0/12',
      'allow-privileged': true,
      'service-account-key-file': 'sa.key',
      'service-account-signing-key-file': 'sa.key',
      'service-account-issuer': 'https://localhost',
      'token-auth-file': 'tokens.csv',
      'disable-admission-plugins': STATEFUL_ADMISSION + (minor >= 18 ? ',DefaultIngressClass' : ''),
      ...(minor < 24 && { 'insecure-port': 0 }),
      ...(minor < 18 && { 'runtime-config': RETIRED.join() }),
      ...flags,
    }),
  ];
  const isRunning = (child: ChildProcess): boolean => child.exitCode === null && child.signalCode === null;
  const kill = (): ChildProcess[] => children.filter((child) => isRunning(child) && child.kill('SIGKILL'));
  process.once('exit', kill);
  const stop = async (): Promise<void> => {
    await Promise.all(kill().map((child) => once(child, 'exit')));
    rmSync(home, { recursive: true, force: true });
  };

  const certificate = join(home, 'certs', 'apiserver.crt');
  function startControllers(): void {
    const config = {
      clusters: [{ name: 'local', cluster: { server: url, 'certificate-authority': certificate } }],
      users: [{ name: 'local', user: { token } }],
      contexts: [{ name: 'local', context: { cluster: 'local', user: 'local' } }],
      'current-context': 'local',
    };
    writeFileSync(join(home, 'kubeconfig'), JSON.stringify(config));
    children.push(
      launch('kube-controller-manager', {
        kubeconfig: 'kubeconfig',
        controllers: 'garbagecollector,namespace,serviceaccount',
        'secure-port': 0,
        'leader-elect': false,
        'kube-api-qps': 1000,
        'kube-api-burst': 1000,
      }),
    );
  }
  for (let waited = 0; waited < START_SECONDS && children.every(isRunning); waited += 0.25) {
    await sleep(250);
    if (!existsSync(certificate)) continue;
    const connection = { url: url!, token, ca: readFileSync(certificate, 'utf8') };
    const ready = await new Client(connection).request('GET', '/readyz').catch(() => undefined);
    if (ready?.status === 200) return { connection, bin, startControllers, stop };
  }
  const tail = readFileSync(join(home, 'log'), 'utf8').slice(-2000);
  await stop();
  throw new Error(`kube-apiserver 1.${minor} did not start:\n${tail}`);
}
