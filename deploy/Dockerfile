# Build from the root of the repository: docker build --file deploy/Dockerfile --tag alaska .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY pyproject.toml uv.lock README.md ./
COPY alaska_site alaska_site
COPY games games
COPY stats stats
COPY static static
COPY templates templates
RUN UV_PROJECT_ENVIRONMENT=/opt/alaska uv sync --frozen --no-dev --no-editable --extra servers

FROM python:3.11-slim
COPY --from=build /opt/alaska /opt/alaska
ENV PATH=/opt/alaska/bin:$PATH PORT=8000 ALASKA_DATA_DIR=/var/lib/alaska ALASKA_COMPILED_DIR=/var/cache/alaska
# The solver is compiled for the build machine's processor. Its folder is writable so that a container on a different
# processor can compile it again.
RUN install -d -o 10001 -g 10001 -m 700 /var/lib/alaska /var/cache/alaska
USER 10001:10001
WORKDIR /var/lib/alaska
RUN python -m games.engine.solver.precompile
VOLUME /var/lib/alaska
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=5s \
    CMD no_proxy=127.0.0.1 python -c "from urllib.request import urlopen; urlopen('http://127.0.0.1:$PORT/healthz')"
CMD ["alaska", "serve", "--host", "0.0.0.0"]
