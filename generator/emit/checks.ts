/** Has ajv compile the published nodes, and prints its standalone code: a file for each module and shape. */

import standalone from 'ajv/dist/standalone/index.js';
import { resourceRules } from '../../validators/api/custom-resource/linker.js';
import { type Plan, type Table, tabled } from '../../validators/checks/objects.js';
import { createCompiler, schemaFor } from '../../validators/compile/keyword.js';
import { type Linker, planOf } from '../../validators/model/check-of.js';
import { inliningOf } from '../../validators/model/inlining.js';
import type { Nodes } from '../../validators/model/lower.js';
import { DEFINITION, type Node } from '../../validators/model/node.js';
import { moduleOf, nameOf, SHAPES, type Shape } from '../../validators/model/schema.js';
import { linkTo, Printer, type Runtime } from './code.js';
import { definitionsIn, type Files, HEADER, Imports, modulesOf } from './layout.js';
import { Marks } from './marks.js';

const standaloneCode =
  typeof standalone === 'function' ? standalone : (standalone as typeof import('ajv/dist/standalone/index.js')).default;

export const checksPath = (module: string, shape: Shape): string => `checks/${shape}/${module}.js`;
export const checkName = (id: string): string => `check${nameOf(id)}`;

/** The types of a pod that most workloads have. Every workload's bundle holds a hundred more. */
const OF_MOST_PODS = `ObjectMeta LabelSelector PodTemplateSpec PodSpec Container ContainerPort ResourceRequirements
  PodSecurityContext SecurityContext Capabilities SeccompProfile EnvVar EnvVarSource
  ConfigMapKeySelector SecretKeySelector ObjectFieldSelector Probe ExecAction GRPCAction
  HTTPGetAction HTTPHeader TCPSocketAction Volume VolumeMount ConfigMapVolumeSource
  EmptyDirVolumeSource HostPathVolumeSource SecretVolumeSource`.split(/\s+/);

/** A rare type gets a table, which is slower than compiled code but smaller. */
function isRare(node: Node): boolean {
  const { id, kind } = node[DEFINITION]!;
  if (/\/v\d(?:alpha|beta)\d\b/.test(id)) return true;
  return /^(?:core|meta)\//.test(id)
    ? !kind && !OF_MOST_PODS.includes(nameOf(id)) && !nameOf(id).startsWith('Service')
    : /(?:Status|Condition)$/.test(id);
}

export function* emitChecks(nodes: Nodes, runtime: Runtime): Files {
  const { model } = nodes.shapes;
  const inputs = modulesOf(model).flatMap((module) => definitionsIn(model, module, 'input'));
  const marks = new Marks(
    nodes,
    inputs.map(({ id }) => nodes.of(id, 'input')).filter((node) => !isRare(node)),
  );
  for (const module of modulesOf(model)) {
    for (const shape of SHAPES) yield [checksPath(module, shape), printChecks(nodes, module, shape, runtime, marks)];
  }
}

function printChecks(nodes: Nodes, module: string, shape: Shape, runtime: Runtime, marks: Marks): string {
  const imports = new Imports();
  const printer = new Printer(linkTo(runtime, imports, `checks/${shape}/group`));
  const linker: Linker = {
    make: printer.make,
    resourceRules: (struct) => resourceRules(struct, linker),
    objectCheck(struct) {
      const { id, shape: wanted } = struct[DEFINITION]!;
      const isOwn = moduleOf(id) === module && wanted === shape;
      return printer.standIn(
        (isOwn ? '' : `${imports.of(`../../../${checksPath(moduleOf(id), wanted)}`)}.`) + checkName(id),
      );
    },
  };
  // A reply gets no rules, and the checks of a patch are tables, which call them all.
  const plan = (node: Node): Plan =>
    shape === 'input' ? marks.add(planOf(node, linker), node, linker.make) : planOf(node, linker);
  const compiler = createCompiler((node) => inliningOf(plan(node), linker.make), printer.print);
  const tables: string[] = [];
  const compiled: Record<string, string> = {};
  for (const { id } of definitionsIn(nodes.shapes.model, module, shape)) {
    const [name, node] = [checkName(id), nodes.of(id, shape)];
    if (shape === 'patch' || isRare(node)) {
      const table = printer.print(tableOf(plan(node)));
      tables.push(`export const ${name} = /*#__PURE__*/${printer.print(tabled)}(()=>(${table}));\n`);
    } else {
      compiler.addSchema(schemaFor(node), name);
      compiled[name] = name;
    }
  }
  // ajv's code reads the checks that it uses as it loads, so the tables go first.
  const code = tables.join('') + standaloneCode(compiler, compiled);
  return `${HEADER}${imports.print('import')}${code}\n`;
}

function tableOf({ fields, other, expected, rules, isPatch }: Plan): Table {
  return {
    fields,
    other,
    ...(expected.length > 0 && { expected }),
    ...(rules.length > 0 && { rules }),
    ...(isPatch && { isPatch }),
  };
}
