FROM python:3.12-slim
COPY test.sh /tests/test.sh
