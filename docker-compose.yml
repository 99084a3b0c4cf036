# docs/classroom.md says how to use this.
x-image: &image
  image: mazetrace
  # It is built here. An image of this name in a registry would be someone else's.
  pull_policy: never

services:
  service:
    <<: *image
    # For all the services. Several builds of one tag would run at the same time, and clash.
    build: .
    # --quiet keeps the links, which are secrets, out of the container's log.
    command:
      - mazetrace-service
      - --listen=0.0.0.0:7420
      - --advertise=${MAZETRACE_ADVERTISE:-localhost}
      - --link-file=/data/links.json
      - --scheduler=${MAZETRACE_SCHEDULER:-}
      - --quiet
    environment:
      MAZETRACE_CONNECT: /data/links.json
      MAZETRACE_HOST: 127.0.0.1
    ports: ["7420:7420", "7421:7421"]
    volumes: ["data:/data"]
    init: true
    restart: unless-stopped
    healthcheck:
      test: [CMD, mazetrace, status]
      interval: 15s
      timeout: 10s
      start_period: 15s

  client:
    <<: *image
    profiles: [client]
    entrypoint: [mazetrace]
    command: [compare, loops]
    environment:
      MAZETRACE_CONNECT: /data/links.json
      MAZETRACE_HOST: service
    volumes: ["data:/data:ro"]
    depends_on:
      service:
        condition: service_healthy

  web:
    <<: *image
    profiles: [web]
    command:
      - mazetrace-web
      - --listen=0.0.0.0:7430
      - --advertise=${MAZETRACE_ADVERTISE:-localhost}:7430
    environment:
      MAZETRACE_CONNECT: /data/links.json
      MAZETRACE_HOST: service
    ports: ["7430:7430"]
    volumes: ["data:/data:ro"]
    init: true
    restart: unless-stopped
    depends_on:
      service:
        condition: service_healthy

  # Dask runs whatever it is sent, so its ports are not published.
  scheduler:
    <<: *image
    profiles: [cluster]
    command: [dask, scheduler, --host=0.0.0.0, --port=8786, --no-dashboard, "--dashboard-address=127.0.0.1:0"]
    restart: unless-stopped

  worker:
    <<: *image
    profiles: [cluster]
    command: [dask, worker, "tcp://scheduler:8786", --nthreads=1, --no-dashboard, "--dashboard-address=127.0.0.1:0"]
    restart: unless-stopped
    depends_on: [scheduler]
    deploy:
      replicas: 2

volumes:
  data:
