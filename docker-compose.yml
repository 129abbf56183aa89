# docker compose up --detach                                    one server on SQLite, behind Caddy
# docker compose --env-file deploy/postgres.env up --detach     several servers on PostgreSQL
# docs/guides/self-hosting.md explains the variables.
services:
  server:
    # Never a release's own name, since this is built from whatever the checkout holds.
    image: mocksites:local-${MOCKSITES_RELEASE-v2026.12.31}
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args:
        MOCKSITES_RELEASE: ${MOCKSITES_RELEASE-v2026.12.31}
    restart: unless-stopped
    stop_grace_period: 30s
    deploy:
      replicas: ${MOCKSITES_REPLICAS:-1}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/ready')"]
      interval: 5s
      timeout: 20s
      start_period: 2m
    environment:
      # Set it to nothing to serve a checkout that has changed since its release.
      MOCKSITES_RELEASE: ${MOCKSITES_RELEASE-v2026.12.31}
      # The server publishes no port, so only Caddy reaches it.
      MOCKSITES_TRUSTED_PROXIES: ${MOCKSITES_TRUSTED_PROXIES:-*}
      MOCKSITES_LOG: ${MOCKSITES_LOG:-json}
      MOCKSITES_TASKS: /tasks
      MOCKSITES_GITLAB_IMPORTS: /imports
      # To the server, an empty one is unset.
      WEBSITE_HOST_SUFFIX: ${WEBSITE_HOST_SUFFIX:-}
      HOST_SUFFIX: ${HOST_SUFFIX:-}
      GITLAB_PRIVATE_TOKEN: ${GITLAB_PRIVATE_TOKEN:-}
      MOCKSITES_DATABASE_URL: ${MOCKSITES_DATABASE_URL:-}
      MOCKSITES_STATE_ACCESS: ${MOCKSITES_STATE_ACCESS:-}
      MOCKSITES_TOKEN: ${MOCKSITES_TOKEN:-}
      MOCKSITES_WORKERS: ${MOCKSITES_WORKERS:-}
      MOCKSITES_MAX_CACHE_BYTES: ${MOCKSITES_MAX_CACHE_BYTES:-}
      MOCKSITES_MAX_SPARE_SEED_BYTES: ${MOCKSITES_MAX_SPARE_SEED_BYTES:-}
      MOCKSITES_MAX_DATABASE_SECONDS: ${MOCKSITES_MAX_DATABASE_SECONDS:-}
      MOCKSITES_MAX_DISTURBANCES: ${MOCKSITES_MAX_DISTURBANCES:-}
      MOCKSITES_MAX_EVENTS: ${MOCKSITES_MAX_EVENTS:-}
      MOCKSITES_MAX_FORKS: ${MOCKSITES_MAX_FORKS:-}
      MOCKSITES_MAX_IDLE_SECONDS: ${MOCKSITES_MAX_IDLE_SECONDS:-}
      MOCKSITES_MAX_IMPORT_BYTES: ${MOCKSITES_MAX_IMPORT_BYTES:-}
      MOCKSITES_MAX_JOURNAL_ENTRIES: ${MOCKSITES_MAX_JOURNAL_ENTRIES:-}
      MOCKSITES_MAX_NESTING: ${MOCKSITES_MAX_NESTING:-}
      MOCKSITES_MAX_STALL_SECONDS: ${MOCKSITES_MAX_STALL_SECONDS:-}
      MOCKSITES_MAX_REQUEST_SECONDS: ${MOCKSITES_MAX_REQUEST_SECONDS:-}
      MOCKSITES_MAX_STATE_BYTES: ${MOCKSITES_MAX_STATE_BYTES:-}
      MOCKSITES_MAX_UPLOAD_BYTES: ${MOCKSITES_MAX_UPLOAD_BYTES:-}
    volumes:
      - data:/data
      - {type: bind, source: "${MOCKSITES_TASKS:-./deploy/empty}", target: /tasks, read_only: true}
      - {type: bind, source: "${MOCKSITES_GITLAB_IMPORTS:-./deploy/empty}", target: /imports, read_only: true}

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: [sh, /etc/caddy/start-caddy]
    # So `up --detach` returns only once the server has made its token and answers.
    depends_on:
      server: {condition: service_healthy}
    environment:
      WEBSITE_HOST_SUFFIX: ${WEBSITE_HOST_SUFFIX:-}
      HOST_SUFFIX: ${HOST_SUFFIX:-}
      MOCKSITES_TLS: ${MOCKSITES_TLS:-none}
    ports:
      - ${MOCKSITES_HTTP_PORT:-80}:80
      - ${MOCKSITES_HTTPS_PORT:-443}:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - ./deploy/start-caddy:/etc/caddy/start-caddy:ro
      - ${MOCKSITES_CERTIFICATES:-./deploy/certificates}:/certificates:ro
      - caddy:/data

  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that sets a new database up listens only on its socket, and then stops.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mocksites]
      interval: 2s
      start_period: 2m
    environment:
      POSTGRES_USER: mocksites
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-mocksites}
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  data:
  caddy:
  postgres:
