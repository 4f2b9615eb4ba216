# Two images from one wheel: `--target api`, which has no toolchain, and `--target worker`.
ARG BASE=debian:12-slim

FROM ${BASE} AS python
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates python3 python3-venv \
    && rm -rf /var/lib/apt/lists/*

FROM python AS build
WORKDIR /source
COPY requirements requirements
RUN python3 -m venv /opt/build \
    && /opt/build/bin/pip install --no-cache-dir --require-hashes -r requirements/launcher.txt \
    && python3 -m venv /opt/isebench \
    && /opt/isebench/bin/pip install --no-cache-dir --require-hashes -r requirements/run.txt
COPY . .
# Building the wheel builds the dashboard, with a Node.js that it fetches.
RUN /opt/build/bin/hatchling build --target wheel \
    && /opt/isebench/bin/pip install --no-cache-dir --no-deps dist/*.whl

FROM python AS runtime
RUN useradd --uid 10001 --user-group --create-home isebench \
    && install -d -o isebench -g isebench /var/lib/isebench /var/cache/isebench
COPY --from=build /opt/isebench /opt/isebench
ENV PATH=/opt/isebench/bin:$PATH \
    ISEBENCH_DATA_DIR=/var/lib/isebench \
    ISEBENCH_CACHE_DIR=/var/cache/isebench

# The default cell library is unpacked alone, since its package would bring all of qflow.
FROM runtime AS worker
COPY worker/isebench_worker/system-tools.txt /tmp/
RUN apt-get update \
    && awk '$3 == "run" { print $2 }' /tmp/system-tools.txt \
       | xargs apt-get install -y --no-install-recommends \
    && cd /tmp && apt-get download qflow-tech-osu018 \
    && dpkg -x qflow-tech-osu018_*.deb / && rm qflow-tech-osu018_*.deb \
    && rm -rf /var/lib/apt/lists/*
USER 10001
# A new cache volume starts as a copy of this folder, so the first run waits for no build.
RUN isebench build
CMD ["isebench", "worker"]

FROM runtime AS api
USER 10001
EXPOSE 8000
CMD ["isebench", "api", "--host", "0.0.0.0"]
