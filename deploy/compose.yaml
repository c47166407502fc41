# Put BOT_TOKEN and POSTGRES_PASSWORD in a file .env beside this one, then: docker compose up -d --build
name: slotkeeper

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      BOT_TOKEN: ${BOT_TOKEN:?put the token from BotFather in deploy/.env}
      PUBLIC_URL: ${PUBLIC_URL:-}
      HTTPS_PROXY: ${HTTPS_PROXY:-}
      DATABASE_URL: postgresql://slotkeeper@postgres/slotkeeper
      # Outside the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose one and put it in deploy/.env}
    ports:
      - 127.0.0.1:8080:8080 # for a TLS proxy on this host; unused without PUBLIC_URL
    volumes:
      - files:/data
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    restart: unless-stopped
    stop_grace_period: 30s

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: slotkeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one and put it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=slotkeeper]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  database:
  files:
