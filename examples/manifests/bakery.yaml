apiVersion: v1
kind: Namespace
metadata:
  name: bakery
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
  namespace: bakery
data:
  opens: "07:00"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  namespace: bakery
spec:
  replicas: 2
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
        - name: shop
          image: bakery/shop:1.4
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /ready, port: http}
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 128Mi}
          volumeMounts:
            - {name: settings, mountPath: /etc/shop}
      volumes:
        - name: settings
          configMap: {name: shop}
---
apiVersion: v1
kind: Service
metadata:
  name: shop
  namespace: bakery
spec:
  selector: {app: shop}
  ports:
    - {port: 80, targetPort: http}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: shop
  namespace: bakery
spec:
  podSelector:
    matchLabels: {app: shop}
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: ingress}
