# PokerRoll on PostgreSQL. Settings go in a file called .env: see docs/install.md.
name: pokerroll

services:
  web:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgres://pokerroll@database/pokerroll
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pokerroll
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it sets itself up, PostgreSQL answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pokerroll]
      interval: 5s
      retries: 20

volumes:
  data:
  database:
