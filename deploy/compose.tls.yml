# A shared server: HTTPS on port 443, and nothing else published. Needs Compose 2.24 or later.
#
#   docker compose -f docker-compose.yml -f deploy/compose.tls.yml up -d
services:
  api:
    command: [isebench, api, --host, 0.0.0.0]
    ports: !reset []
    environment:
      ISEBENCH_TOKEN: ${ISEBENCH_TOKEN:?Set it in .env. `openssl rand -hex 24` makes one.}
      ISEBENCH_ALLOWED_HOSTS: api,${ISEBENCH_DOMAIN:?Set it to the name in the certificate.},${ISEBENCH_ALLOWED_HOSTS:-}
      ISEBENCH_OWN_MACHINE: "false"
      # Only this project's containers reach the API, and the proxy overwrites what clients send.
      ISEBENCH_TRUSTED_PROXIES: "*"

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    logging: { driver: json-file, options: { max-size: 10m, max-file: "5" } }
    ports: ["443:443"]
    environment:
      ISEBENCH_UPSTREAM: api:8000 resolve
    volumes:
      - ./deploy/proxy/compose.conf:/etc/nginx/conf.d/compose.conf:ro
      # The image fills in the template's variables when it starts.
      - ./deploy/proxy/nginx.conf.template:/etc/nginx/templates/default.conf.template:ro
      - ${ISEBENCH_TLS_DIR:?Set it to the folder with fullchain.pem and privkey.pem.}:/etc/isebench/tls:ro
    depends_on:
      api: { condition: service_healthy }
