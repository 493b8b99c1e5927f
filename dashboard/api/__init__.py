"""The versioned JSON API. docs/api.md is its manual, and `description.py` its OpenAPI document."""
