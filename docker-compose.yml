# The dashboard at http://127.0.0.1:8000, for this machine alone. To share it, add
# deploy/compose.tls.yml. docs/deployment.md has both.
name: isebench

x-isebench: &isebench
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging { driver: json-file, options: { max-size: 10m, max-file: "5" } }
  environment:
    ISEBENCH_DATABASE_URL: postgresql://isebench@/isebench?host=/run/postgresql
    ISEBENCH_REDIS_URL: redis://redis:6379/0
    ISEBENCH_PLUGINS: /plugins
    ISEBENCH_CALIBRATION_DIR: ${ISEBENCH_CALIBRATION_DIR:+/calibration}
    ISEBENCH_LIBERTY: ${ISEBENCH_LIBERTY:+/cells.lib}
    ISEBENCH_IHP_LIBERTY: ${ISEBENCH_IHP_LIBERTY:+/ihp-cells.lib}
    # From your environment or from .env. An empty one takes its default.
    # Other containers, such as Prometheus's, know the API as `api`.
    ISEBENCH_ALLOWED_HOSTS: api,${ISEBENCH_ALLOWED_HOSTS:-}
    ISEBENCH_TRUSTED_PROXIES: ${ISEBENCH_TRUSTED_PROXIES:-}
    ISEBENCH_LOG_FORMAT: ${ISEBENCH_LOG_FORMAT:-json}
    ISEBENCH_TOKEN: ${ISEBENCH_TOKEN:-}
    ISEBENCH_PRIVATE: ${ISEBENCH_PRIVATE:-}
    # The port below is published on loopback. Change this if you publish it elsewhere.
    ISEBENCH_OWN_MACHINE: ${ISEBENCH_OWN_MACHINE:-true}
    ISEBENCH_ALLOW_SOURCES: ${ISEBENCH_ALLOW_SOURCES:-}
    ISEBENCH_MAX_CYCLES: ${ISEBENCH_MAX_CYCLES:-}
    ISEBENCH_MAX_SECONDS: ${ISEBENCH_MAX_SECONDS:-}
    ISEBENCH_MAX_MEMORY_MB: ${ISEBENCH_MAX_MEMORY_MB:-}
    ISEBENCH_MAX_REQUEST_BYTES: ${ISEBENCH_MAX_REQUEST_BYTES:-}
    ISEBENCH_MAX_UPLOAD_BYTES: ${ISEBENCH_MAX_UPLOAD_BYTES:-}
    ISEBENCH_MAX_QUEUED_CHECKS: ${ISEBENCH_MAX_QUEUED_CHECKS:-}
    ISEBENCH_MAX_QUEUED_CHECKS_PER_CLIENT: ${ISEBENCH_MAX_QUEUED_CHECKS_PER_CLIENT:-}
    ISEBENCH_MAX_QUEUED_RUNS: ${ISEBENCH_MAX_QUEUED_RUNS:-}
    ISEBENCH_MAX_QUEUED_RUNS_PER_CLIENT: ${ISEBENCH_MAX_QUEUED_RUNS_PER_CLIENT:-}
    ISEBENCH_MAX_QUEUED_SYNTHESES: ${ISEBENCH_MAX_QUEUED_SYNTHESES:-}
    ISEBENCH_MAX_QUEUED_SYNTHESES_PER_CLIENT: ${ISEBENCH_MAX_QUEUED_SYNTHESES_PER_CLIENT:-}
    ISEBENCH_MAX_SUBMISSIONS_PER_MINUTE: ${ISEBENCH_MAX_SUBMISSIONS_PER_MINUTE:-}
    ISEBENCH_MAX_CACHE_MB: ${ISEBENCH_MAX_CACHE_MB:-}

# What three settings name on this machine. Each default is a stand-in that holds nothing.
x-plugins: &plugins
  type: bind
  source: ${ISEBENCH_PLUGINS:-./deploy/plugins}
  target: /plugins
  read_only: true
x-calibration: &calibration
  type: bind
  source: ${ISEBENCH_CALIBRATION_DIR:-./deploy/plugins}
  target: /calibration
  read_only: true
x-liberty: &liberty
  type: bind
  source: ${ISEBENCH_LIBERTY:-./deploy/plugins/.gitkeep}
  target: /cells.lib
  read_only: true
x-ihp-liberty: &ihp-liberty
  type: bind
  source: ${ISEBENCH_IHP_LIBERTY:-./deploy/plugins/.gitkeep}
  target: /ihp-cells.lib
  read_only: true

services:
  api:
    <<: *isebench
    build: { context: ., dockerfile: deploy/Dockerfile, target: api }
    # It listens on all of the container's addresses, but the port is published on loopback only.
    command: [isebench, api, --host, 0.0.0.0, --allow-anonymous]
    ports: ["127.0.0.1:${ISEBENCH_PORT:-8000}:8000"]
    volumes: ["socket:/run/postgresql", *plugins, *calibration]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/healthz'); assert c.getresponse().status == 200
      interval: 5s
      timeout: 5s
      start_period: 60s

  worker: &worker
    <<: *isebench
    build: { context: ., dockerfile: deploy/Dockerfile, target: worker }
    command: [isebench, worker]
    volumes:
      - builds:/var/cache/isebench
      - socket:/run/postgresql
      - *plugins
      - *calibration
      - *liberty
      - *ihp-liberty
    # The API migrates the database before it answers.
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      test: [CMD, isebench, worker-health]
      interval: 30s
      timeout: 15s
      start_period: 120s

  slow-worker: &background
    <<: *worker
    command: [isebench, worker, --slow]
    # Niceness does not count between containers. The others have 1024.
    cpu_shares: 128
    # They would race to fill a new volume.
    depends_on:
      worker: { condition: service_started }

  synthesis:
    <<: *background
    command: [isebench, synthesis-worker]

  redis:
    image: redis:7-alpine
    # It keeps nothing on disk, because the database knows what is queued.
    command: [redis-server, --save, ""]
    user: redis
    restart: unless-stopped
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s

  # It has no network, and so no password. Only a container with its socket's volume reaches it.
  postgres:
    image: postgres:17-alpine
    network_mode: none
    user: postgres
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: isebench
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes: ["results:/var/lib/postgresql/data", "socket:/var/run/postgresql"]
    healthcheck:
      # Over its own loopback, which stays closed while the first start sets the database up.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, isebench]
      interval: 3s
      start_period: 60s

volumes:
  results:
  builds:
  socket:
