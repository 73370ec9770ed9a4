# docker build -t trustdeck . && docker run --rm -e AGENT_URL=http://agent:8000 -v "$PWD/out:/data" trustdeck
FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm run --silent prepare && npm pack --ignore-scripts --pack-destination /tmp

FROM node:24-slim
RUN --mount=from=build,source=/tmp,target=/packed npm install --global /packed/trustdeck-*.tgz \
  && install -d -o node -g node /data
USER node
WORKDIR /data
ENTRYPOINT ["trustdeck"]
CMD ["pipeline", "--json"]
