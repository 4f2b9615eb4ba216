# worker-pod.yaml has what the three share, and scaling.yaml sets their number.

# Ordinary runs. One run at a time in each pod.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
  labels: { role: worker }
spec:
  selector:
    matchLabels: { app: worker }
  template:
    metadata:
      labels: { app: worker, stores: client }
    spec:
      containers:
        - name: worker
          image: isebench-worker
          command: [isebench, worker, --workers=1]
          resources:
            requests: { cpu: "1", memory: 384Mi }
            limits: { memory: 3Gi }
---
# Slow cores and waveforms.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: slow-worker
  labels: { role: worker }
spec:
  selector:
    matchLabels: { app: slow-worker }
  template:
    metadata:
      labels: { app: slow-worker, stores: client }
    spec:
      containers:
        - name: worker
          image: isebench-worker
          command: [isebench, worker, --slow]
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 6Gi }
---
# Exact areas.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: synthesis
  labels: { role: worker }
spec:
  selector:
    matchLabels: { app: synthesis }
  template:
    metadata:
      labels: { app: synthesis, stores: client }
    spec:
      containers:
        - name: worker
          image: isebench-worker
          command: [isebench, synthesis-worker]
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 4Gi }
