apiVersion: v1
kind: ConfigMap
metadata: {name: good, namespace: shop}
data: {a: b, a: c}
---
apiVersion: v1
kind: Service
metadata: {name: bad}
spec: {ports: [{port: 0}]}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: foreign}
---
[
