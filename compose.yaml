# Put EVSEAL_SECRET and POSTGRES_PASSWORD in a file named .env, each from `openssl rand -hex 32`.
services:
  evseal:
    build: .
    restart: unless-stopped
    ports: ['127.0.0.1:3000:3000']
    environment:
      DATABASE_URL: postgresql://evseal:${POSTGRES_PASSWORD:?}@postgres/evseal
      EVSEAL_SECRET: ${EVSEAL_SECRET:?}
      EVSEAL_PUBLIC_URL: ${EVSEAL_PUBLIC_URL:-http://localhost:3000}
    # Requests under way get 25 seconds to finish.
    stop_grace_period: 35s
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: evseal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, evseal]
      interval: 2s
      retries: 30

volumes:
  postgres:
