# A field for each string format.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: catalogues.garden.example.com}
spec:
  group: garden.example.com
  scope: Cluster
  names: {kind: Catalogue, plural: catalogues}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            bsonobjectid: {type: string, format: bsonobjectid}
            byte: {type: string, format: byte}
            cidr: {type: string, format: cidr}
            creditcard: {type: string, format: creditcard}
            date: {type: string, format: date}
            date-time: {type: string, format: date-time}
            datetime: {type: string, format: datetime}
            duration: {type: string, format: duration}
            email: {type: string, format: email}
            hexcolor: {type: string, format: hexcolor}
            hostname: {type: string, format: hostname}
            ipv4: {type: string, format: ipv4}
            ipv6: {type: string, format: ipv6}
            isbn: {type: string, format: isbn}
            isbn10: {type: string, format: isbn10}
            isbn13: {type: string, format: isbn13}
            k8s-long-name: {type: string, format: k8s-long-name}
            k8s-short-name: {type: string, format: k8s-short-name}
            mac: {type: string, format: mac}
            password: {type: string, format: password}
            rgbcolor: {type: string, format: rgbcolor}
            ssn: {type: string, format: ssn}
            uri: {type: string, format: uri}
            uuid: {type: string, format: uuid}
            uuid3: {type: string, format: uuid3}
            uuid4: {type: string, format: uuid4}
            uuid5: {type: string, format: uuid5}
            unheard-of: {type: string, format: unheard-of}
---
apiVersion: garden.example.com/v1
kind: Catalogue
metadata: {name: spring}
bsonobjectid: '507f1f77bcf86cd799439011'
byte: 'aGk='
cidr: '10.0.0.0/16'
creditcard: '4111 1111 1111 1111'
date: '2024-02-29'
date-time: '2025-01-31T08:00:00.5+02:00'
datetime: '2025-01-31T08:00:00Z'
duration: '1h30m'
email: 'Ada <ada@example.com>'
hexcolor: '#ff8800'
hostname: 'www.example.com'
ipv4: '10.0.0.1'
ipv6: '2001:db8::1'
isbn: '0-306-40615-2'
isbn10: '080442957X'
isbn13: '978-0-306-40615-7'
k8s-long-name: 'web.example.com'
k8s-short-name: 'web-1'
mac: '00:00:5e:00:53:01'
password: 'anything'
rgbcolor: 'rgb(255, 136, 0)'
ssn: '123-45-6789'
uri: 'https://u@example.com:80/a%20b?q#f'
uuid: '123e4567-e89b-12d3-a456-426614174000'
uuid3: '123e4567-e89b-32d3-a456-426614174000'
uuid4: '123e4567-e89b-42d3-a456-426614174000'
uuid5: '123e4567-e89b-52d3-a456-426614174000'
unheard-of: 'anything'
