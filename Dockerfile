# The newest Python for which the photo reader, onnxruntime, is built.
FROM python:3.14-slim AS build
# A mirror of the Python package index, for where the index itself is slow.
ARG PIP_INDEX_URL
ENV UV_DEFAULT_INDEX=$PIP_INDEX_URL UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never VIRTUAL_ENV=/opt/niutally
RUN pip install --no-cache-dir uv==0.13.15
WORKDIR /source
# Dependencies first, so that a change to the code doesn't install them again.
COPY pyproject.toml uv.lock ./
# `uv sync` would fetch from the addresses in the lock, past any mirror. This keeps the lock's versions and hashes.
RUN uv export -q --frozen --no-dev --extra photo --no-emit-project -o requirements.txt \
    && uv venv $VIRTUAL_ENV \
    && uv pip install --require-hashes -r requirements.txt
COPY README.md ./
COPY config config
COPY games games
COPY ledger ledger
RUN uv pip install --no-deps . && uv pip check

FROM python:3.14-slim
RUN useradd --system --uid 10001 --home-dir /data niutally && install -d -o niutally -m 700 /data
COPY --from=build /opt/niutally /opt/niutally
ENV PATH=/opt/niutally/bin:$PATH PYTHONUNBUFFERED=1 NIUTALLY_DATA_DIR=/data NIUTALLY_IN_CONTAINER=1
USER niutally
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["niutally", "serve", "--lan"]
