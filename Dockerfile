FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/pokerroll && /opt/pokerroll/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/pokerroll /opt/pokerroll
RUN useradd --uid 1000 pokerroll && install -d -m 700 -o pokerroll -g pokerroll /data
ENV PATH=/opt/pokerroll/bin:$PATH POKERROLL_DATA_DIR=/data PYTHONUNBUFFERED=1
USER pokerroll
WORKDIR /data
VOLUME /data
EXPOSE 8000
# As process 1, Python ignores SIGTERM. It stops cleanly on Ctrl+C's signal.
STOPSIGNAL SIGINT
HEALTHCHECK --start-period=60s \
  CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["pokerroll"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
