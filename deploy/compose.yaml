# kanly and PostgreSQL on one machine, on loopback, for a TLS proxy in front. See docs/operations.md.
name: kanly
services:
  kanly:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      KANLY_DB: postgresql://kanly@db/kanly
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in deploy/.env}
      KANLY_JUDGE_TOKEN: ${KANLY_JUDGE_TOKEN:?Put KANLY_JUDGE_TOKEN in deploy/.env}
      # The port is open only to this machine, so whatever connects is the proxy.
      FORWARDED_ALLOW_IPS: "*"
    ports:
      - "127.0.0.1:8000:8000"
    ulimits:
      nofile: 16384
    stop_grace_period: 30s
    restart: unless-stopped
    depends_on:
      db:
        condition: service_healthy
  db:
    image: postgres:15
    environment:
      POSTGRES_USER: kanly
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in deploy/.env}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "kanly"]
      interval: 5s
    restart: unless-stopped
volumes:
  games:
