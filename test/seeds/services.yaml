apiVersion: v1
kind: Service
metadata: { name: plain }
spec:
  ports: [{ port: 80 }]
---
apiVersion: v1
kind: Service
metadata: { name: sticky, namespace: shop }
spec:
  type: ClusterIP
  clusterIP: 10.96.7.7
  externalIPs: [192.0.2.10, '2001:db8::10']
  selector: { app: web }
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
  ports:
    - { name: http, port: 80, targetPort: http }
    - { name: dns, port: 53, protocol: UDP, targetPort: 5353 }
---
apiVersion: v1
kind: Service
metadata:
  name: near
  annotations: { service.kubernetes.io/topology-mode: Auto, service.kubernetes.io/topology-aware-hints: Auto }
spec:
  clusterIP: 10.96.7.8
  clusterIPs: [10.96.7.8]
  ipFamilies: [IPv4]
  ipFamilyPolicy: PreferDualStack
  internalTrafficPolicy: Local
  ports: [{ port: 443, appProtocol: kubernetes.io/h2c }]
---
apiVersion: v1
kind: Service
metadata: { name: headless }
spec: { clusterIP: None, publishNotReadyAddresses: true, selector: { app: db } }
---
apiVersion: v1
kind: Service
metadata: { name: headless-dual }
spec: { clusterIP: None, clusterIPs: [None], ipFamilies: [IPv6, IPv4], ipFamilyPolicy: RequireDualStack }
---
apiVersion: v1
kind: Service
metadata: { name: alias }
spec: { type: ExternalName, externalName: db.example.com. }
---
apiVersion: v1
kind: Service
metadata: { name: on-nodes }
spec:
  type: NodePort
  externalTrafficPolicy: Cluster
  ports:
    - { name: tcp, port: 53, nodePort: 30053 }
    - { name: udp, port: 53, nodePort: 30053, protocol: UDP }
---
apiVersion: v1
kind: Service
metadata: { name: balanced }
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  healthCheckNodePort: 30900
  loadBalancerIP: 192.0.2.1
  loadBalancerSourceRanges: [192.0.2.0/24, '2001:db8::/64']
  ports: [{ name: http, port: 80, nodePort: 30080 }, { name: https, port: 443 }]
---
apiVersion: v1
kind: Service
metadata:
  name: classed
  annotations: { service.beta.kubernetes.io/load-balancer-source-ranges: '10.0.0.0/8, 192.0.2.0/24' }
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/internal
  allocateLoadBalancerNodePorts: false
  trafficDistribution: PreferClose
  ports: [{ port: 80 }]
---
apiVersion: v1
kind: Endpoints
metadata: { name: empty }
---
apiVersion: v1
kind: Endpoints
metadata: { name: db }
subsets:
  - addresses:
      - { ip: 192.0.2.5, hostname: db-0, nodeName: node-a, targetRef: { kind: Pod, name: db-0 } }
    notReadyAddresses: [{ ip: '2001:db8::5' }]
    ports: [{ name: sql, port: 5432 }, { name: stats, port: 8125, protocol: UDP }]
  - addresses: [{ ip: 192.0.2.6 }]
    ports: [{ port: 5432 }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: empty }
addressType: IPv4
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: db-v4, labels: { kubernetes.io/service-name: db } }
addressType: IPv4
endpoints:
  - addresses: [192.0.2.5, 192.0.2.6]
    conditions: { ready: true, serving: true, terminating: false }
    hostname: db-0
    nodeName: node-a
    zone: west
    hints: { forZones: [{ name: west }, { name: east }], forNodes: [{ name: node-a }, { name: node-b }] }
    targetRef: { kind: Pod, name: db-0 }
ports: [{ name: sql, port: 5432, appProtocol: postgresql }, { port: 8125, protocol: UDP }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: db-v6 }
addressType: IPv6
endpoints: [{ addresses: ['2001:db8::5'] }]
ports: [{ port: 5432 }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: db-named }
addressType: FQDN
endpoints: [{ addresses: [db.example.com] }]
---
apiVersion: discovery.k8s.io/v1beta1
kind: EndpointSlice
metadata: { name: db-beta }
addressType: IPv4
endpoints:
  - addresses: [192.0.2.5]
    topology: { kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: west }
