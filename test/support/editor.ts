import { TextDocument } from 'vscode-languageserver-textdocument';
import { EditorClient } from '../../scripts/compare/editor/client.js';
import { workspace } from './workspace.js';

const documentOf = (text) => TextDocument.create('', 'yaml', 0, text);

/** `kubeshape lsp` in a project with the given files. In a text, `‸` is the cursor. */
export async function editor(files = {}, options = {}) {
  const project = workspace({ 'kubeshape.config.yaml': 'kubernetes: 1.34', ...files }, { linked: false });
  const client = await EditorClient.start(project.root, options);

  async function at(marked, name) {
    const text = marked.replace('‸', '');
    const diagnostics = await client.write(name, text);
    return { text, diagnostics, position: documentOf(text).positionAt(marked.indexOf('‸')) };
  }
  const edited = (text, edits) => TextDocument.applyEdits(documentOf(text), edits);

  return {
    project,
    client,
    /** Each diagnostic as its code and the text that it covers, with `~` before what is no error. */
    marks: async (text, name = 'app.yaml') => {
      const diagnostics = await client.write(name, text);
      return diagnostics.map(
        ({ severity, code, range }) => `${severity === 1 ? '' : '~'}${code} ${documentOf(text).getText(range)}`,
      );
    },
    /** By label, each item and the text that it leaves. */
    completions: async (marked, name = 'app.yaml') => {
      const { text, position } = await at(marked, name);
      const items = (await client.request('completion', name, { position })) ?? [];
      return Object.fromEntries(items.map((item) => [item.label, { ...item, result: edited(text, [item.textEdit]) }]));
    },
    hover: async (marked, name = 'app.yaml') => {
      const { position } = await at(marked, name);
      return (await client.request('hover', name, { position }))?.contents.value;
    },
    /** By title, the text that each quick fix leaves. */
    fixes: async (marked, name = 'app.yaml') => {
      const { text, position, diagnostics } = await at(marked, name);
      const range = { start: position, end: position };
      const actions = await client.request('codeAction', name, { range, context: { diagnostics } });
      return Object.fromEntries(
        actions.map(({ title, edit }) => [title, edited(text, edit.changes[client.uriOf(name)])]),
      );
    },
  };
}

export const POD = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: nginx
`;

export const OVEN_CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ovens.kitchen.example.com
spec:
  group: kitchen.example.com
  scope: Namespaced
  names: {kind: Oven, plural: ovens}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Bakes bread.
          properties:
            spec:
              type: object
              required: [celsius]
              x-kubernetes-validations:
                - {rule: "self.fuel != 'wood' || self.celsius >= 200", message: wood burns hot}
              properties:
                celsius: {type: integer, maximum: 500, description: The temperature to hold.}
                fuel: {type: string, enum: [gas, wood, "off"], default: gas}
                job: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
`;

export const OVEN = `apiVersion: kitchen.example.com/v1
kind: Oven
metadata:
  name: deck
spec:
`;
