# Build from the repository's root: docker build -f deploy/Dockerfile -t slotkeeper .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/slotkeeper \
 && /opt/slotkeeper/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/slotkeeper /opt/slotkeeper
RUN useradd --uid 10001 --home-dir /data slotkeeper && install -d -o slotkeeper -m 700 /data
USER slotkeeper
WORKDIR /data
VOLUME /data
ENV PATH=/opt/slotkeeper/bin:$PATH PYTHONUNBUFFERED=1 LISTEN=0.0.0.0:8080 METRICS_LISTEN=127.0.0.1:9464
EXPOSE 8080
# The metrics port answers whether the bot polls or not.
HEALTHCHECK --start-period=30s --timeout=5s \
  CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:9464/healthz')"]
ENTRYPOINT ["slotkeeper"]
CMD ["run"]
