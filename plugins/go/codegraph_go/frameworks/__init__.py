"""The frameworks and libraries that the Go plugin knows."""

from codegraph_go.frameworks.chi import CHI
from codegraph_go.frameworks.databases import PGX, SQL, SQLX
from codegraph_go.frameworks.echo import ECHO
from codegraph_go.frameworks.entries import COBRA, CRON
from codegraph_go.frameworks.fiber import FIBER
from codegraph_go.frameworks.gin import GIN
from codegraph_go.frameworks.gorilla import GORILLA
from codegraph_go.frameworks.gorm import GORM
from codegraph_go.frameworks.nethttp import NET_HTTP
from codegraph_go.frameworks.others import OTHERS
from codegraph_go.frameworks.settings import SETTINGS
from codegraph_go.frameworks.standard import STANDARD
from codegraph_go.frameworks.templates import TEMPLATES

FRAMEWORKS = (
    STANDARD,
    NET_HTTP,
    GIN,
    ECHO,
    CHI,
    FIBER,
    GORILLA,
    CRON,
    COBRA,
    SQL,
    SQLX,
    PGX,
    GORM,
    TEMPLATES,
    SETTINGS,
    OTHERS,
)
