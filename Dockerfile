FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/niutally UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# Dependencies first, so that a change to the code doesn't install them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --extra photo --no-install-project
COPY README.md ./
COPY config config
COPY games games
COPY ledger ledger
RUN uv sync --locked --no-dev --extra photo --no-editable

FROM python:3.11-slim
RUN useradd --system --uid 10001 --home-dir /data niutally && install -d -o niutally -m 700 /data
COPY --from=build /opt/niutally /opt/niutally
ENV PATH=/opt/niutally/bin:$PATH PYTHONUNBUFFERED=1 NIUTALLY_DATA_DIR=/data
USER niutally
WORKDIR /data
EXPOSE 8000
CMD ["niutally", "serve", "--lan"]
