# Browsers for the servers of kubernetes.yaml. Replace the image, which is built from Dockerfile.ray;
# docs/guides/many-machines.md has the commands.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: mocksites-results
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 200Gi}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: mocksites-browsers
spec:
  rayVersion: "2.61.0"
  headGroupSpec:
    # The command runs here, and no browser does.
    rayStartParams: {num-cpus: "0"}
    template:
      spec:
        automountServiceAccountToken: false
        enableServiceLinks: false
        securityContext:
          runAsNonRoot: true
          fsGroup: 10001
          seccompProfile: {type: RuntimeDefault}
        containers:
          - name: ray-head
            image: registry.example/mocksites-ray:latest
            env:
              - {name: RAY_USAGE_STATS_ENABLED, value: "0"}
              # Or Ray reports once that they are off.
              - {name: RAY_USAGE_STATS_REPORT_URL, value: "off"}
              # The command hands it to its workers, which keep it from agents.
              - name: MOCKSITES_TOKEN
                valueFrom:
                  secretKeyRef: {name: mocksites, key: MOCKSITES_TOKEN}
            resources:
              requests: {cpu: "4", memory: 16Gi}
              limits: {memory: 16Gi}
            securityContext:
              allowPrivilegeEscalation: false
              capabilities: {drop: [ALL]}
            volumeMounts:
              - {name: results, mountPath: /results}
        volumes:
          - name: results
            persistentVolumeClaim: {claimName: mocksites-results}
  workerGroupSpecs:
    - groupName: browsers
      replicas: 4
      minReplicas: 0
      maxReplicas: 400
      rayStartParams: {num-cpus: "4"}
      template:
        spec:
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: ray-worker
              image: registry.example/mocksites-ray:latest
              env:
                - {name: RAY_USAGE_STATS_ENABLED, value: "0"}
              # What your agent needs, such as its model's key.
              envFrom:
                - secretRef: {name: mocksites-agent, optional: true}
              resources:
                requests: {cpu: "4", memory: 32Gi}
                limits: {memory: 32Gi}
              securityContext:
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
