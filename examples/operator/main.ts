/**
 * Runs the operator in the current context of your kubeconfig. `@kubernetes/client-node` 2 needs Node 22.
 *
 *     npx tsx examples/operator/main.ts default
 */
import { KubeConfig } from '@kubernetes/client-node';
import { startOperator } from './operator.js';

const config = new KubeConfig();
config.loadFromDefault();
await startOperator(config, process.argv[2] ?? 'default');
