"""Pydantic models of what clients send. REST, sockets and the OpenAPI schema all use the same ones."""
