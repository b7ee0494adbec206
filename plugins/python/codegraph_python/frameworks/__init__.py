"""What Python's frameworks and libraries mean for routes, jobs, effects and untrusted data."""

from codegraph_python.frameworks.clients import CLIENTS
from codegraph_python.frameworks.commands import CLICK, TYPER
from codegraph_python.frameworks.databases import DATABASES
from codegraph_python.frameworks.django import DJANGO
from codegraph_python.frameworks.django_orm import DJANGO_ORM
from codegraph_python.frameworks.dotted_names import DOTTED
from codegraph_python.frameworks.fastapi import FASTAPI
from codegraph_python.frameworks.flask import FLASK
from codegraph_python.frameworks.jobs import APSCHEDULER, CELERY
from codegraph_python.frameworks.logins import FLASK_LOGIN
from codegraph_python.frameworks.others import OTHERS
from codegraph_python.frameworks.route_names import ROUTE_NAMES
from codegraph_python.frameworks.settings import PYDANTIC_SETTINGS
from codegraph_python.frameworks.sqlalchemy import SQLALCHEMY
from codegraph_python.frameworks.standard import STANDARD
from codegraph_python.frameworks.templates import TEMPLATES

FRAMEWORKS = (
    *(STANDARD, DATABASES, SQLALCHEMY, DJANGO_ORM, PYDANTIC_SETTINGS, CLIENTS, TEMPLATES),
    *(FLASK, FLASK_LOGIN, FASTAPI, DJANGO, CELERY, APSCHEDULER, CLICK, TYPER, DOTTED, ROUTE_NAMES),
    OTHERS,
)
