# docs/deployment.md says how to use it, and how far it has been checked.
FROM python:3.11-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 1000 --create-home sheaf \
    && install -d -o sheaf -m 700 /data

USER sheaf
WORKDIR /data
ENV SHEAF_DATA_DIR=/data SHEAF_MODELS_DIR=/data/models
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["sheaf"]
CMD ["serve", "--host", "0.0.0.0"]
