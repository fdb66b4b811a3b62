# The same wheel install that .ci/check-install checks. CI does not build this image.
# On ARM the engine is compiled, so this stage starts from the image that has a compiler.
FROM python:3.11 AS build
COPY . /source
RUN pip wheel --no-deps --wheel-dir /dist /source \
    && python -m venv /opt/backgammon-bot \
    && CMAKE_BUILD_PARALLEL_LEVEL=1 /opt/backgammon-bot/bin/pip install --no-cache-dir \
        -c /source/constraints.txt /dist/*.whl $([ "$(uname -m)" = aarch64 ] && echo bgsage)

FROM python:3.11-slim
# FriBiDi lets Pillow draw names in Arabic, Hebrew and Devanagari.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home backgammon \
    && install --directory --owner backgammon --mode 700 /var/lib/backgammon-bot
COPY --from=build /opt/backgammon-bot /opt/backgammon-bot
ENV PATH=/opt/backgammon-bot/bin:$PATH
USER backgammon
# The database is data/backgammon.db under this folder.
WORKDIR /var/lib/backgammon-bot
VOLUME /var/lib/backgammon-bot
HEALTHCHECK --interval=1m --start-period=2m CMD ["backgammon-bot", "health"]
ENTRYPOINT ["backgammon-bot"]
CMD ["run"]
