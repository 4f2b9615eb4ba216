apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
spec:
  serviceName: postgres
  selector:
    matchLabels: { app: postgres }
  template:
    metadata:
      labels: { app: postgres, stores: server }
    spec:
      automountServiceAccountToken: false
      # The image's user postgres.
      securityContext: { runAsUser: 70, runAsGroup: 70, fsGroup: 70, fsGroupChangePolicy: OnRootMismatch }
      containers:
        - name: postgres
          image: postgres:17-alpine
          env:
            - { name: POSTGRES_USER, value: isebench }
            # Below the volume's root, which may hold lost+found.
            - { name: PGDATA, value: /var/lib/postgresql/data/cluster }
            - name: POSTGRES_PASSWORD
              valueFrom: { secretKeyRef: { name: isebench, key: database-password } }
          readinessProbe:
            exec: { command: [pg_isready, -h, 127.0.0.1, -U, isebench] }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
          volumeMounts:
            - { name: results, mountPath: /var/lib/postgresql/data }
  volumeClaimTemplates:
    - metadata: { name: results }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 20Gi } }
---
apiVersion: v1
kind: Service
metadata:
  name: postgres
spec:
  selector: { app: postgres }
  ports: [{ port: 5432 }]
---
# It keeps nothing on disk, because the database knows what is queued.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: redis
spec:
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: redis }
  template:
    metadata:
      labels: { app: redis, stores: server }
    spec:
      automountServiceAccountToken: false
      # The image's user redis.
      securityContext: { runAsUser: 999, runAsNonRoot: true }
      containers:
        - name: redis
          image: redis:7-alpine
          args: [redis-server, --save, ""]
          readinessProbe:
            exec: { command: [redis-cli, ping] }
          resources:
            requests: { cpu: 50m, memory: 64Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: redis
spec:
  selector: { app: redis }
  ports: [{ port: 6379 }]
