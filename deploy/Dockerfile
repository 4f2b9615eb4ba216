# Two images from one wheel: `--target api`, which has no toolchain, and `--target worker`.
ARG BASE=debian:12-slim

FROM ${BASE} AS python
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates python3 python3-venv \
    && rm -rf /var/lib/apt/lists/*

FROM python AS wheel
WORKDIR /source
COPY requirements/launcher.txt /tmp/
RUN python3 -m venv /opt/build \
    && /opt/build/bin/pip install --no-cache-dir --require-hashes -r /tmp/launcher.txt
COPY . .
# Building the wheel builds the dashboard, with a Node.js that it fetches.
RUN /opt/build/bin/hatchling build --target wheel

FROM python AS runtime
COPY requirements/api.txt /tmp/
RUN useradd --uid 10001 --user-group --create-home isebench \
    && install -d -o isebench -g isebench /var/lib/isebench /var/cache/isebench \
    && python3 -m venv /opt/isebench \
    && /opt/isebench/bin/pip install --no-cache-dir --require-hashes -r /tmp/api.txt
ENV PATH=/opt/isebench/bin:$PATH \
    ISEBENCH_DATA_DIR=/var/lib/isebench \
    ISEBENCH_CACHE_DIR=/var/cache/isebench \
    ISEBENCH_LOG_FORMAT=json

# The default cell library is unpacked alone, since its package would bring all of qflow.
FROM runtime AS worker
COPY worker/isebench_worker/system-tools.txt requirements/run.txt /tmp/
RUN apt-get update \
    && awk '$3 == "run" { print $2 }' /tmp/system-tools.txt \
       | xargs apt-get install -y --no-install-recommends clang-19 \
    && cd /tmp && apt-get download qflow-tech-osu018 \
    && dpkg -x qflow-tech-osu018_*.deb / && rm qflow-tech-osu018_*.deb \
    && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir --require-hashes -r /tmp/run.txt
COPY --from=wheel /source/dist /tmp/dist
RUN pip install --no-cache-dir --no-deps /tmp/dist/*.whl
USER 10001
# A new cache volume starts as a copy of this folder, so the first run waits for no build.
RUN isebench build
CMD ["isebench", "worker"]

FROM runtime AS api
COPY --from=wheel /source/dist /tmp/dist
RUN pip install --no-cache-dir --no-deps /tmp/dist/*.whl
USER 10001
EXPOSE 8000
# It refuses to start without ISEBENCH_TOKEN or --allow-anonymous.
CMD ["isebench", "api", "--host", "0.0.0.0"]
