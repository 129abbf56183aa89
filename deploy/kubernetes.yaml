# Replace sites.example and the image, and make the two secrets; docs/guides/self-hosting.md has the commands.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: mocksites
spec:
  replicas: 3
  selector:
    matchLabels: {app: mocksites}
  template:
    metadata:
      labels: {app: mocksites}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: registry.example/mocksites:v2026.12.31
          ports:
            - {name: http, containerPort: 8000}
          env:
            - {name: WEBSITE_HOST_SUFFIX, value: "https://sites.example"}
            # The image's release tag. A server that is anything else then refuses to start.
            - {name: MOCKSITES_RELEASE, value: v2026.12.31}
            # Narrow this to the network of the ingress controller's pods.
            - {name: MOCKSITES_TRUSTED_PROXIES, value: "10.0.0.0/8"}
          envFrom:
            - secretRef: {name: mocksites}
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 20
            timeoutSeconds: 10
          lifecycle:
            # Time for the ingress to stop sending requests here.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 3Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: scratch, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: mocksites
spec:
  selector: {app: mocksites}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: mocksites
  # For ingress-nginx. Another controller needs its own class, and its own way of saying these.
  annotations:
    # The largest request is an import, of MOCKSITES_MAX_IMPORT_BYTES. The default is 1m.
    nginx.ingress.kubernetes.io/proxy-body-size: 512m
    # An open page's socket is silent for as long as nothing changes. The default is 60.
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
spec:
  ingressClassName: nginx
  tls:
    - hosts: [sites.example, "*.sites.example"]
      secretName: mocksites-tls
  rules:
    - host: sites.example
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: mocksites, port: {name: http}}}}
    - host: "*.sites.example"
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: mocksites, port: {name: http}}}}
