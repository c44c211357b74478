FROM python:3.13-slim AS build
RUN python -m venv /opt/pubdice
WORKDIR /source
# The pins come first, so that a change of code reuses this layer.
COPY requirements/bot.txt requirements/
RUN /opt/pubdice/bin/pip install --no-cache-dir --no-deps --requirement requirements/bot.txt
COPY . .
RUN /opt/pubdice/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home pubdice && install -d -o pubdice -m 700 /data
COPY --from=build /opt/pubdice /opt/pubdice
ENV PATH=/opt/pubdice/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
# .env, the SQLite database and the backups live here.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["pubdice"]
CMD ["run"]
