"""The frameworks and libraries that the Java plugin knows."""

from codegraph_java.frameworks.clients import CLIENTS
from codegraph_java.frameworks.databases import JDBC
from codegraph_java.frameworks.jobs import JOBS
from codegraph_java.frameworks.spring import SPRING
from codegraph_java.frameworks.standard import STANDARD

FRAMEWORKS = (STANDARD, SPRING, JOBS, JDBC, CLIENTS)
