import { NEWEST, OLDEST } from '../validators/core/target.js';

export const HELP = {
  overview: `kubeshape gives the Kubernetes API server's verdict on your manifests, offline.

usage: kubeshape validate [paths… | -] [options]   check manifests
       kubeshape generate --out DIR [options]      write types and validators for your cluster
       kubeshape pull paths… --out DIR             save the schemas of the custom kinds in your manifests
       kubeshape migrate paths… [--write]          move removed kinds to their successors
       kubeshape serve [options] [-- COMMAND…]     run an API server in memory, for any client
       kubeshape lsp --stdio                       run the language server, for an editor
       kubeshape --version

examples:
  kubeshape validate deploy/ --kubernetes 1.34
  kubeshape validate new/ --cluster old/
  helm template ./chart | kubeshape validate -
  kubeshape generate --out src/k8s --crd crds/

Add --help to a command for its options.
`,

  validate: `usage: kubeshape validate [paths… | -] [options]

Checks files, folders and standard input as "kubectl create --dry-run=server" would.

  -k, --kubernetes RELEASE   judge by this release, 1.${OLDEST} to 1.${NEWEST}: 1.34, v1.34.3 or v1.34.3-eks-1 (default 1.${NEWEST})
      --feature-gates GATES  those that your cluster does not leave at their default: HPAScaleToZero=true,…
      --as SHAPE             input (default) for whole objects, however they are applied; patch for partial objects,
                             of which far less can be checked; output for what a server returned
      --cluster PATH         what the cluster holds, as manifests or a dump; each object is judged as applied over
                             its earlier self, and by the admission that the cluster declares (repeatable)
      --apply WAY            how the change is sent: client-side, server-side, helm3 or helm4 (default: as the dump shows)
  -n, --namespace NAME       the namespace of the objects that name none, as kubectl and Helm take it
      --sources              the inputs are not rendered: build with kustomize, as Flux would, and allow for SOPS,
                             \${VARIABLES} and chart templates
      --crd PATH             CRDs, or a catalog's JSON schemas; CRDs among the manifests apply anyway (repeatable)
      --openapi FILE         the release and custom kinds of a cluster, from "kubectl get --raw /openapi/v2"
      --ignore GLOB          leave out files and folders, such as "charts" or "**/*.test.yaml" (repeatable)
      --gitignore            leave out what git ignores
      --ignore-code CODE     pass over the issues of a code, or with CODE:GLOB those in some files (repeatable)
      --ignore-kind KIND     skip a kind, given as Secret or apps/v1/Deployment (repeatable)
      --ignore-unknown-kinds skip kinds that are not built in and have no CRD
      --only-manifests       skip a named file that is not a manifest, as in a folder
      --allow-empty          pass though no object was judged, or a path of --cluster is empty
      --fail-on-warnings     exit 1 on a warning too
  -o, --output FORMAT        text (default), json, junit, sarif or github
      --report FORMAT:FILE   also write a report to a file, such as sarif:kubeshape.sarif (repeatable)
  -q, --quiet                print only what fails the run
  -v, --verbose              list every object, and every skip with its reason
      --config FILE          read these flags from a file (default kubeshape.config.yaml)
      --no-config            read no such file

exit status: 0 all is valid, 1 something is invalid, 2 could not run, or judged nothing

examples:
  kubeshape validate deploy/ --kubernetes 1.34
  kustomize build overlays/prod | kubeshape validate - --crd crds/
  kubeshape validate . --sources --report sarif:kubeshape.sarif
`,

  generate: `usage: kubeshape generate --out DIR [options]

Writes declarations, TypeBox schemas, validators and a JSON Schema for YAML editors.
It never overwrites or removes a file that it did not write.

      --out DIR              where to write
      --crd PATH             CRDs, or a catalog's JSON schemas (repeatable)
  -k, --kubernetes RELEASE   the built-in kinds, exactly as this release has them
      --openapi FILE         the kinds of a cluster, from "kubectl get --raw /openapi/v2"
      --modules ts|js        ts also writes each module as TypeScript, which tsc takes to its outDir; it is the
                             default unless the project has a src folder and DIR is outside it
      --format FORMAT        module, or commonjs, which is the default in a CommonJS package

With --crd alone it writes only the custom kinds; with no source, the built-in kinds of 1.${NEWEST}.

examples:
  kubeshape generate --out src/k8s --crd crds/
  kubeshape generate --out src/k8s --kubernetes 1.29 --crd crds/
`,

  pull: `usage: kubeshape pull paths… --out DIR [options]

Saves the schema of each kind in the paths that is not built in and has no CRD there. Commit DIR, and give it to --crd.
This is the only command that uses the network. It honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY.

      --out DIR              where to write
      --from ADDRESS         a catalog's address or folder (default: datreeio/CRDs-catalog on GitHub)
      --crd PATH             CRDs that you have, whose kinds are not pulled (repeatable)
      --ignore GLOB          leave out files and folders (repeatable)
      --gitignore            leave out what git ignores

exit status: 0 all were found, 1 some are not in the catalog, 2 could not run

examples:
  kubeshape pull clusters/ --out schemas
  kubeshape validate clusters/ --crd schemas --sources
`,
  migrate: `usage: kubeshape migrate paths… [options]

Moves objects of removed and deprecated API versions to their successors, and prints the diff.
Comments, key order and indentation stay as they are.

  -k, --kubernetes RELEASE   go to the versions that this release serves (default 1.${NEWEST})
      --write                edit the files in place
      --ignore GLOB          leave out files and folders (repeatable)
      --gitignore            leave out what git ignores

exit status: 0 all is migrated, 1 something cannot be, 2 could not run

examples:
  kubeshape migrate deploy/ --kubernetes 1.34
  kubeshape migrate deploy/ --kubernetes 1.34 --write
`,

  serve: `usage: kubeshape serve [options] [-- COMMAND…]

Runs an API server in memory, on loopback. With a command, runs that with KUBECONFIG set and exits as it does.
Without one, serves until it is interrupted. There is no kubelet, scheduler or workload controller.

  -k, --kubernetes RELEASE   serve this release, 1.${OLDEST} to 1.${NEWEST} (default 1.${NEWEST})
      --feature-gates GATES  those that your cluster does not leave at their default: HPAScaleToZero=true,…
      --disable-admission-plugins NAMES
                             as kube-apiserver takes them: ServiceAccount,LimitRanger,…
      --cluster PATH         what the cluster holds at first, as manifests or a dump (repeatable)
      --kubeconfig FILE      write the kubeconfig to this new file, for as long as the server runs

examples:
  kubeshape serve -k 1.34 -- helm install shop ./chart
  kubeshape serve --cluster config/crd -- go test ./...
`,

  lsp: `usage: kubeshape lsp --stdio

Speaks the Language Server Protocol on standard input and output: the verdicts of "kubeshape validate" as you type,
completion, hover and quick fixes, for YAML and JSON. Settings come from kubeshape.config.yaml in each workspace folder.
`,
};
