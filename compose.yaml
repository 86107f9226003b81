# Foyer with PostgreSQL and TLS. This file has not been run yet. See docs/operations.md.
name: foyer

services:
  foyer:
    build: .
    restart: unless-stopped
    # Time for the turns under way to finish.
    stop_grace_period: 2m
    environment:
      DATABASE_URL: postgres://foyer@postgres/foyer
      # Apart from the address, where a "/" or "#" in it would break it.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      FOYER_PUBLIC_URL: https://${FOYER_DOMAIN:?Set FOYER_DOMAIN in .env}
      FOYER_SECRET_KEY: ${FOYER_SECRET_KEY:?Set FOYER_SECRET_KEY in .env}
      FOYER_METRICS_TOKEN: ${FOYER_METRICS_TOKEN:-}
      FOYER_PRIVATE_HOSTS: ${FOYER_PRIVATE_HOSTS:-}
    volumes:
      - foyer:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: foyer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the first start is still setting up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=foyer]
      interval: 2s
      retries: 30

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    environment:
      FOYER_DOMAIN: ${FOYER_DOMAIN}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

volumes:
  foyer:
  postgres:
  caddy:
