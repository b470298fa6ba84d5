apiVersion: kitchen.example.com/v1
kind: Oven
metadata:
  name: deck
  namespace: bakery
spec:
  celsius: 240
