# KEDA scales each kind of worker on its lane's length. It asks the database, which owns the queue
# and, unlike Redis, also counts the jobs that are running.

# A pod for every 100 runs, a few seconds of work.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
spec:
  scaleTargetRef: { name: worker }
  pollingInterval: 10
  minReplicaCount: 1
  maxReplicaCount: 16
  triggers:
    - type: postgresql
      metadata:
        host: postgres.isebench.svc
        port: "5432"
        dbName: isebench
        userName: isebench
        passwordFromEnv: PGPASSWORD
        sslmode: disable
        query: SELECT count(*) FROM runs WHERE status IN ('queued', 'running') AND lane = 'runs'
        targetQueryValue: "100"
---
# A new pod builds its simulator anew, which takes minutes, so one always stays.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: slow-worker
spec:
  scaleTargetRef: { name: slow-worker }
  pollingInterval: 10
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: postgresql
      metadata:
        host: postgres.isebench.svc
        port: "5432"
        dbName: isebench
        userName: isebench
        passwordFromEnv: PGPASSWORD
        sslmode: disable
        query: SELECT count(*) FROM runs WHERE status IN ('queued', 'running') AND lane = 'slow-runs'
        targetQueryValue: "20"
---
# None runs until one is needed.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: synthesis
spec:
  scaleTargetRef: { name: synthesis }
  pollingInterval: 10
  minReplicaCount: 0
  maxReplicaCount: 2
  triggers:
    - type: postgresql
      metadata:
        host: postgres.isebench.svc
        port: "5432"
        dbName: isebench
        userName: isebench
        passwordFromEnv: PGPASSWORD
        sslmode: disable
        query: SELECT count(*) FROM syntheses WHERE status IN ('queued', 'running') AND lane = 'syntheses'
        targetQueryValue: "2"
