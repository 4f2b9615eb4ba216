# A patch for every kind of worker.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # To finish the job at hand. One that is cut short goes to another worker.
      terminationGracePeriodSeconds: 600
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: worker
          envFrom:
            - configMapRef: { name: isebench }
          env:
            - name: PGPASSWORD
              valueFrom: { secretKeyRef: { name: isebench, key: database-password } }
          # There is no liveness probe, because a worker that stops consuming ends itself.
          readinessProbe:
            exec: { command: [isebench, worker-health] }
            periodSeconds: 30
            timeoutSeconds: 15
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
