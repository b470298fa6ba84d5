apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: fallback }
spec:
  defaultBackend: { service: { name: web, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: routed }
spec:
  ingressClassName: public
  tls: [{ hosts: [example.com, '*.example.com'], secretName: example-tls }]
  rules:
    - host: example.com
      http:
        paths:
          - { path: /api, pathType: Prefix, backend: { service: { name: api, port: { name: http } } } }
          - { path: /logo.png, pathType: Exact, backend: { resource: { apiGroup: example.com, kind: Bucket, name: art } } }
    - host: '*.example.com'
      http:
        paths: [{ pathType: ImplementationSpecific, backend: { service: { name: web, port: { number: 8080 } } } }]
---
apiVersion: extensions/v1beta1
kind: Ingress
metadata: { name: old-fallback, annotations: { kubernetes.io/ingress.class: public } }
spec:
  backend: { serviceName: web, servicePort: 80 }
---
apiVersion: extensions/v1beta1
kind: Ingress
metadata: { name: old-routed }
spec:
  tls: [{ hosts: [example.com], secretName: example-tls }]
  rules:
    - host: example.com
      http:
        paths: [{ path: '/api(/|$)([a-z]*)', backend: { serviceName: api, servicePort: http } }]
    - host: '*.example.com'
      http:
        paths: [{ backend: { serviceName: web, servicePort: 8080 } }]
---
apiVersion: networking.k8s.io/v1beta1
kind: Ingress
metadata: { name: beta-routed }
spec:
  ingressClassName: public
  rules:
    - http:
        paths:
          - { path: /art, pathType: Prefix, backend: { resource: { apiGroup: example.com, kind: Bucket, name: art } } }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: plain }
spec: { controller: example.com/ingress }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: tuned }
spec:
  controller: example.com/ingress
  parameters: { apiGroup: example.com, kind: Tuning, name: fast, scope: Namespace, namespace: edge }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: deny }
spec: { podSelector: {} }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: allow }
spec:
  podSelector: { matchLabels: { app: db } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: { matchExpressions: [{ key: app, operator: In, values: [web] }] }
          namespaceSelector: { matchLabels: { team: shop } }
        - ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] }
      ports: [{ port: sql }, { port: 53, protocol: UDP }]
  egress:
    - to: [{ ipBlock: { cidr: '2001:db8::/32', except: ['2001:db8:1::/48'] } }]
      ports: [{ protocol: SCTP }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: range }
spec:
  egress: [{ ports: [{ port: 8000, endPort: 8100 }] }]
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: 192.0.2.7 }
spec:
  parentRef: { resource: services, name: web }
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: '2001:db8::7' }
spec:
  parentRef: { group: example.com, resource: gateways, namespace: edge, name: public }
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: extra }
spec: { cidrs: [10.200.0.0/16, '2001:db8:a::/112'] }
