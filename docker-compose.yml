# The dashboard at http://127.0.0.1:8000. docs/operations.md has the settings.
name: isebench

x-isebench: &isebench
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    ISEBENCH_DATABASE_URL: postgresql://isebench@postgres/isebench
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: &password ${ISEBENCH_DB_PASSWORD:-isebench}
    ISEBENCH_REDIS_URL: redis://redis:6379/0
    ISEBENCH_MAX_CYCLES: ${ISEBENCH_MAX_CYCLES:-}

services:
  api:
    <<: *isebench
    build: { context: ., dockerfile: deploy/Dockerfile, target: api }
    ports: ["127.0.0.1:${ISEBENCH_PORT:-8000}:8000"]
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
    volumes: ["builds:/var/cache/isebench"]
    # The API migrates the database before it answers.
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      test: [CMD, isebench, worker-health]
      interval: 20s
      timeout: 15s
      start_period: 120s

  synthesis:
    <<: *worker
    command: [isebench, synthesis-worker]
    # It is busy for a minute at a time and reports nothing meanwhile. If it ends, it is restarted.
    healthcheck: { disable: true }
    # The two would race to fill a new volume.
    depends_on:
      worker: { condition: service_started }

  redis:
    image: redis:7-alpine
    user: redis
    restart: unless-stopped
    volumes: ["queue:/data"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s

  postgres:
    image: postgres:17-alpine
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: isebench
      POSTGRES_PASSWORD: *password
    volumes: ["results:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which stays closed while the first start is still setting the database up.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, isebench]
      interval: 3s
      start_period: 60s

volumes:
  results:
  queue:
  builds:
