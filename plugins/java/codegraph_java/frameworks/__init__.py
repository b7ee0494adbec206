"""The frameworks and libraries that the Java plugin knows."""

from codegraph_java.frameworks.aspects import ASPECTS
from codegraph_java.frameworks.clients import CLIENTS
from codegraph_java.frameworks.databases import JDBC
from codegraph_java.frameworks.events import EVENTS
from codegraph_java.frameworks.filters import FILTERS
from codegraph_java.frameworks.functional import FUNCTIONAL
from codegraph_java.frameworks.jaxrs import JAX_RS
from codegraph_java.frameworks.jobs import JOBS
from codegraph_java.frameworks.jpa import JPA
from codegraph_java.frameworks.mybatis import MYBATIS
from codegraph_java.frameworks.others import OTHERS
from codegraph_java.frameworks.security import SECURITY
from codegraph_java.frameworks.services import SERVICES
from codegraph_java.frameworks.settings import SETTINGS
from codegraph_java.frameworks.spring import SPRING
from codegraph_java.frameworks.standard import STANDARD
from codegraph_java.frameworks.testing import TESTING

FRAMEWORKS = (
    STANDARD,
    SPRING,
    FUNCTIONAL,
    FILTERS,
    SECURITY,
    ASPECTS,
    SETTINGS,
    JOBS,
    JAX_RS,
    JDBC,
    JPA,
    MYBATIS,
    CLIENTS,
    EVENTS,
    SERVICES,
    TESTING,
    OTHERS,
)
