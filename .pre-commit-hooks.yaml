- id: kubeshape
  name: kubeshape
  description: Gives the Kubernetes API server's verdict on manifests, with the kubeshape that the repository has installed.
  language: system
  entry: npx --no -- kubeshape validate --only-manifests --quiet
  types_or: [yaml, json]
  # A CRD among the files applies to the others, so they go to one process.
  require_serial: true
