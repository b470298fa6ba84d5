import fc from 'fast-check';
import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { Document, isCollection, visit } from 'yaml';
import { migrateText } from '../../../validators/codemod/index.js';
import { migrate } from '../../../validators/migrate/index.js';
import { validateYaml } from '../../../validators/yaml/index.js';
import { OLD_OBJECTS } from '../../support/old-objects.js';

const run = (text, isLenient = false) => migrateText(text, { kubernetes: '1.34' }, { isLenient });

const statuses = (file) => file.attempts.map(({ status }) => status).join(' ');

/** Lines that start with `-` are only in the old text, those with `+` only in the new, and the rest in both. */
function expectEdit(diff, lineEnd = '\n') {
  const side = (other) =>
    diff
      .split('\n')
      .slice(1)
      .filter((line) => !line.startsWith(other))
      .map((line) => line.slice(1))
      .join(lineEnd);
  const file = run(side('+'));
  expect(file.attempts.flatMap(({ issues }) => issues)).toEqual([]);
  expect(file.text).toBe(side('-'));
}

const INGRESS = `
-apiVersion: extensions/v1beta1
+apiVersion: networking.k8s.io/v1
 kind: Ingress
 metadata: {name: loom}`;

describe('keeps', () => {
  test.each(['\n', '\r\n'])('comments, quotes and indentation, with %j', (lineEnd) => {
    expectEdit(
      `
 \uFEFF# The shop's front door.
 ---
-apiVersion: 'extensions/v1beta1'   # old
+apiVersion: 'networking.k8s.io/v1'   # old
 kind:    Ingress
 metadata: {name: loom}
 
 spec:
     rules:
       - http:
             paths:
               - backend:  # to the loom
-                    # by name
-                    "serviceName": "loom" # ours
-                    # by port
-                    servicePort: web
+                    service:
+                        # by name
+                        "name": "loom" # ours
+                        port:
+                            # by port
+                            name: web
                 pathType: Prefix
                 path: /
 # The end.`,
      lineEnd,
    );
  });

  test('the comments of a field that goes', () => {
    expectEdit(`
-apiVersion: apps/v1beta1
+apiVersion: apps/v1
 kind: Deployment
 metadata: {name: loom, labels: {a: b}}
 spec:
   # undo
-  rollbackTo:
-    revision: 1 # the good one
+  # the good one
   revisionHistoryLimit: 5
+  selector:
+    matchLabels:
+      version: "1.0"
+      up: "yes"
   template:
     metadata: {labels: {version: '1.0', up: "yes"}}
     spec:
       containers:
       - name: c
         image: loom
         args:
         - |
           # no comment
 `);
  });

  test('a block scalar that moves', () => {
    expectEdit(`
-apiVersion: apiextensions.k8s.io/v1beta1
+apiVersion: apiextensions.k8s.io/v1
 kind: CustomResourceDefinition
 metadata: {name: looms.example.com}
 spec:
   group: example.com
   scope: Cluster
   names: {kind: Loom, plural: looms}
-  version: v1 # the first
-  validation:
-    openAPIV3Schema:
-      type: object
-      description: |
-        A loom.
-
-          It weaves.
+  versions:
+  - name: v1 # the first
+    served: true
+    storage: true
+    schema:
+      openAPIV3Schema:
+        type: object
+        description: |
+          A loom.
+
+            It weaves.
+        x-kubernetes-preserve-unknown-fields: true
 `);
  });

  test('an alias that still fits, and a merge', () => {
    expectEdit(`${INGRESS}
 spec:
-  backend: &loom
-    serviceName: loom
-    servicePort: 80
+  defaultBackend: &loom
+    service:
+      name: loom
+      port:
+        number: 80
   rules:
   - http:
       paths:
       - &first
         path: /a
+        pathType: ImplementationSpecific
         backend: *loom
       - <<: *first
         path: /b
 `);
  });

  test('the value of an alias whose anchor changes', () => {
    expectEdit(`
-apiVersion: autoscaling/v2beta1
+apiVersion: autoscaling/v2
 kind: HorizontalPodAutoscaler
 metadata: {name: loom}
 spec:
   scaleTargetRef: &loom {apiVersion: apps/v1, kind: Deployment, name: loom}
   maxReplicas: 3
   metrics:
   - type: Pods
-    pods: &both {metricName: knots, targetAverageValue: 5}
+    pods: &both {metric: {name: knots}, target: {type: AverageValue, averageValue: 5}}
   - type: Object
     object:
-      target: *loom
-      metricName: rows
-      targetValue: 9
+      describedObject: *loom
+      metric:
+        name: rows
+      target:
+        type: Value
+        value: 9
 `);
  });

  test.each([undefined, 2, 4, '\t'])('JSON indented by %j', (indent) => {
    for (const old of OLD_OBJECTS) {
      expect(run(JSON.stringify(old, null, indent)).text).toBe(JSON.stringify(migrate(old).value, null, indent));
    }
  });

  test('the other documents, and the other items of a List', () => {
    const [psp, other] = [
      '{apiVersion: policy/v1beta1, kind: PodSecurityPolicy}',
      '{apiVersion: v1,   kind: Nonsense}',
    ];
    const text = (version) =>
      `${other}\n--- # list\nkind: List\napiVersion: v1\nitems:\n- ${psp}\n- apiVersion: rbac.authorization.k8s.io/${version}\n  kind: Role\n  metadata: {name: a}\n...\n---\n`;
    const file = run(text('v1beta1'));
    expect([statuses(file), file.text]).toEqual(['failed migrated', text('v1')]);
  });
});

test('any layout reads back as the migrated object, keeps its comments, and is left alone by a second run', () => {
  const layouts = fc.record({
    old: fc.constantFrom(...OLD_OBJECTS),
    indent: fc.integer({ min: 2, max: 5 }),
    indentSeq: fc.boolean(),
    flowCollectionPadding: fc.boolean(),
    lineWidth: fc.constantFrom(80, 0),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
    aliasDuplicateObjects: fc.boolean(),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    dice: fc.infiniteStream(fc.nat(11)),
  });
  const comments = (text) => new Set(text.match(/#c\d+/g));
  const check = ({ old, dice, lineEnd, aliasDuplicateObjects, ...style }) => {
    const document = new Document(old, { aliasDuplicateObjects, version: '1.1' });
    let count = 0;
    visit(document, {
      Node(key, node) {
        const roll = dice.next().value;
        if (roll < 2 && isCollection(node)) node.flow = true;
        if (roll === 2 && key !== 'key') node.comment = `c${count++}`;
        if (roll === 3 || roll === 4) node.commentBefore = `c${count++}`;
        if (roll === 5) node.spaceBefore = true;
      },
    });
    const text = document.toString({ ...style, defaultKeyType: 'PLAIN', directives: false }).replaceAll('\n', lineEnd);
    const file = run(text);
    expect(
      file.attempts.flatMap(({ issues }) => issues),
      text,
    ).toEqual([]);
    expect(validateYaml(file.text, { kubernetes: '1.34' }).map(({ value }) => value)).toEqual([
      migrate(load(text)).value,
    ]);
    expect(comments(file.text), text + file.text).toEqual(comments(text));
    expect(file.text.replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
    expect(run(file.text)).toMatchObject({ text: file.text, attempts: [] });
  };
  fc.assert(fc.property(layouts, check), { seed: 1, numRuns: Number(process.env.RUNS ?? 150), endOnFailure: true });
});

describe('leaves as it is', () => {
  test('an object that would be invalid, with the issue at its old place', () => {
    const text =
      'apiVersion: extensions/v1beta1\nkind: Ingress\nmetadata: {name: a}\nspec:\n  backend:\n    servicePort: 80\n    serviceName: A_\n';
    const { text: after, attempts } = run(text);
    expect(after).toBe(text);
    expect(attempts[0].issues).toMatchObject([{ field: 'spec.defaultBackend.service.name', line: 7, column: 5 }]);
  });

  test('a template, which fails in a folder only if it is of an old version', () => {
    const chart = (version) => `apiVersion: ${version}\nkind: Deployment\n{{- if .Values.a }}\nspec: {}\n{{- end }}\n`;
    expect(statuses(run(chart('apps/v1beta2'), true))).toBe('failed');
    expect(statuses(run(chart('apps/v1'), true))).toBe('');
    expect(statuses(run(chart('apps/v1')))).toBe('failed');
  });
});

test('each old item of a List is migrated', () => {
  const role = (version) => `- {apiVersion: rbac.authorization.k8s.io/${version}, kind: Role, metadata: {name: a}}\n`;
  const list = (version) => `apiVersion: v1\nkind: List\nitems:\n${role(version).repeat(2)}`;
  expect(run(list('v1beta1')).text).toBe(list('v1'));
});
