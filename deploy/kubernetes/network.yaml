# Redis has no password, so the cluster's network plugin must enforce this.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stores
spec:
  podSelector:
    matchLabels: { stores: server }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: { matchLabels: { stores: client } }
    - from:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: keda } }
      ports: [{ port: 5432 }]
