# The service, the command line, the gateway and a Dask worker.
# No Qt: the window runs on people's own machines.
FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir "/src[cluster,web]" && rm -r /src

RUN useradd --create-home --uid 1000 mazetrace && install -d -o mazetrace /data
USER mazetrace
WORKDIR /home/mazetrace
ENV MAZETRACE_DATA_DIR=/data
VOLUME /data
EXPOSE 7420 7421 7430

CMD ["mazetrace-service", "--listen", "0.0.0.0:7420", "--link-file", "/data/links.json", "--quiet"]
