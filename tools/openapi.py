"""Prints the API's OpenAPI document, from which the dashboard's types are generated."""

import json

from isebench.api.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app().openapi()))
