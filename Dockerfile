FROM python:3.11-slim-bookworm AS build
WORKDIR /opt/source
COPY requirements/run.txt ./
RUN python -m venv --without-pip /opt/sobremesa \
    && python -m pip --python /opt/sobremesa/bin/python install --no-cache-dir --requirement run.txt
COPY pyproject.toml README.md NOTICE ./
COPY licenses licenses
COPY bot bot
COPY cogs cogs
COPY engine engine
RUN python -m pip --python /opt/sobremesa/bin/python install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/sobremesa /opt/sobremesa
RUN install --directory --owner 65534 --group 65534 /data
# The database is /data/sobremesa/sobremesa.db. The health port is on the container's own loopback.
ENV PATH=/opt/sobremesa/bin:$PATH XDG_DATA_HOME=/data HEALTH_PORT=8080
# This is the user "nobody", by number so that an orchestrator can tell that it is not root.
USER 65534:65534
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:' + os.environ['HEALTH_PORT'] + '/healthz', timeout=8)"]
ENTRYPOINT ["sobremesa"]
CMD ["run"]
