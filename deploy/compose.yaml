# The bot and its PostgreSQL. docs/operators/running.md says how to use this file.
name: pubdice

services:
  bot:
    build: ..
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put the bot's token in .env}
      # The password goes apart from the URL, so that it may hold any character.
      DATABASE_URL: postgresql://pubdice@postgres/pubdice
      PGPASSWORD: ${POSTGRES_PASSWORD:?Make one up, and put it in .env}
      BACKUP_DIR: /data/backups
      BACKUP_KEEP: ${BACKUP_KEEP:-}
      METRICS_PORT: "9100"
      PRIVACY_URL: ${PRIVACY_URL:-}
      SUPPORT_URL: ${SUPPORT_URL:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
    volumes:
      - bot:/data
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection("127.0.0.1", 9100); c.request("GET", "/health"); raise SystemExit(c.getresponse().status != 200)
      interval: 30s
      timeout: 10s
      start_period: 2m
    init: true
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: pubdice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Make one up, and put it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, because the server that first sets the volume up listens on a socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pubdice]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  bot:
  postgres:
