# A server, for Docker Compose 2.24 or later. docs/operators/operations.md says what goes in the .env file beside this one.
name: niutally

x-logging: &logging
  driver: json-file
  options:
    max-size: 10m
    max-file: "5"

x-niutally: &niutally
  build:
    context: .
    args: [PIP_INDEX_URL]
  restart: unless-stopped
  init: true
  logging: *logging
  volumes:
    # The secret key, which is made on first start, and report files.
    - data:/data
  # Any other NIUTALLY_ setting can go in .env too.
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://niutally@postgres:5432/niutally
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password in .env}
    REDIS_URL: redis://redis:6379/0
    NIUTALLY_PUBLIC_URL: ${NIUTALLY_PUBLIC_URL:?give the address that people will use in .env}
    # The port is published on loopback alone, so whatever comes from Docker's own networks is the proxy.
    NIUTALLY_TRUSTED_PROXIES: ${NIUTALLY_TRUSTED_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    NIUTALLY_LOG_FORMAT: json
    NIUTALLY_LOG_LEVEL: ${NIUTALLY_LOG_LEVEL:-INFO}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  migrate:
    <<: *niutally
    command: [niutally, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *niutally
    command: [niutally, web, --host, 0.0.0.0, --port, "8000", --processes, "${NIUTALLY_WEB_PROCESSES:-2}"]
    ports:
      - 127.0.0.1:${NIUTALLY_PORT:-8000}:8000
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz', timeout=8)"]
      interval: 30s
      timeout: 10s
      start_period: 30s

  worker:
    <<: *niutally
    command: [celery, --app, config, worker, --hostname, niutally@%h, --without-gossip, --without-mingle]
    healthcheck:
      test: [CMD-SHELL, "celery --app config inspect ping --timeout 10 --destination niutally@$$(hostname)"]
      interval: 60s
      timeout: 30s
      start_period: 30s

  beat:
    <<: *niutally
    command: [celery, --app, config, beat]

  # HTTPS, for those with no proxy of their own.
  caddy:
    profiles: [caddy]
    image: caddy:2
    logging: *logging
    restart: unless-stopped
    # Caddy would read a last slash in the address as "the front page alone".
    command: [sh, -c, 'SITE="$${SITE%/}" exec caddy run --config /etc/caddy/Caddyfile']
    environment:
      SITE: ${NIUTALLY_PUBLIC_URL:?give the address that people will use in .env}
    ports:
      # IPv4 alone: Docker would pass on all IPv6 visitors under one address, and they would share its rate limits.
      - 0.0.0.0:80:80
      - 0.0.0.0:443:443
    volumes:
      - ./config/Caddyfile:/etc/caddy/Caddyfile:ro
      # The certificates. Their issuers refuse to make the same one more than a few times a week.
      - caddy:/data

  postgres:
    # The volume opens only in this major version, and another Debian may sort its indexes' text differently.
    image: postgres:17-trixie
    # Docker's 64 MB is too little for parallel queries and vacuums.
    shm_size: 256mb
    logging: *logging
    restart: unless-stopped
    # A recycled log file would keep what has been deleted.
    command: [postgres, -c, max_connections=200, -c, wal_recycle=off]
    environment:
      POSTGRES_USER: niutally
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, niutally]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    logging: *logging
    restart: unless-stopped
    # Pending work is in PostgreSQL, so Redis has nothing to keep.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

volumes:
  caddy:
  data:
  postgres:
