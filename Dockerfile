FROM node:20-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm run build && npm prune --omit=dev --ignore-scripts && rm -rf .next/cache

FROM node:20-bookworm-slim
WORKDIR /evseal
COPY --from=build /source/package.json /source/next.config.js ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/.next .next
COPY --from=build /source/dist dist
COPY --from=build /source/public public
COPY --from=build /source/prisma/migrations prisma/migrations
COPY --from=build /source/examples/shop examples/shop
RUN ln -s /evseal/dist/cli/main.js /usr/local/bin/evseal && install -d -o node -g node /data

USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:3000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["evseal", "serve", "--host", "0.0.0.0", "--data", "/data"]
