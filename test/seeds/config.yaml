apiVersion: v1
kind: ConfigMap
metadata: { name: settings }
data: { app.ini: 'debug=false', LEVEL: info }
binaryData: { logo.png: iVBORw0K }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: frozen }
immutable: true
---
apiVersion: v1
kind: Secret
metadata: { name: opaque }
data: { token: ZXhhbXBsZQ== }
stringData: { note: example }
---
apiVersion: v1
kind: Secret
metadata: { name: tls }
type: kubernetes.io/tls
data: { tls.crt: ZXhhbXBsZQ== }
stringData: { tls.key: example }
---
apiVersion: v1
kind: Secret
metadata: { name: registry }
type: kubernetes.io/dockerconfigjson
data: { .dockerconfigjson: eyJhdXRocyI6e319 }
---
apiVersion: v1
kind: Secret
metadata: { name: old-registry }
type: kubernetes.io/dockercfg
stringData: { .dockercfg: '{}' }
---
apiVersion: v1
kind: Secret
metadata: { name: login }
type: kubernetes.io/basic-auth
stringData: { username: example }
---
apiVersion: v1
kind: Secret
metadata: { name: ssh }
type: kubernetes.io/ssh-auth
data: { ssh-privatekey: ZXhhbXBsZQ== }
---
apiVersion: v1
kind: Secret
metadata: { name: account, annotations: { kubernetes.io/service-account.name: builder } }
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: builder }
automountServiceAccountToken: false
secrets: [{ name: account }]
imagePullSecrets: [{ name: registry }]
