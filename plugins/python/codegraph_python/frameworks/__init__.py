"""What Python's frameworks and libraries mean for routes, jobs, effects and untrusted data."""

from codegraph_python.frameworks.clients import CLIENTS
from codegraph_python.frameworks.commands import CLICK, TYPER
from codegraph_python.frameworks.databases import DATABASES
from codegraph_python.frameworks.django import DJANGO
from codegraph_python.frameworks.fastapi import FASTAPI
from codegraph_python.frameworks.flask import FLASK
from codegraph_python.frameworks.jobs import APSCHEDULER, CELERY
from codegraph_python.frameworks.standard import STANDARD

FRAMEWORKS = (STANDARD, DATABASES, CLIENTS, FLASK, FASTAPI, DJANGO, CELERY, APSCHEDULER, CLICK, TYPER)
