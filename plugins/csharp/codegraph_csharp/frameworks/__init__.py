"""The frameworks and libraries that the C# plugin knows."""

from codegraph_csharp.frameworks.controllers import CONTROLLERS
from codegraph_csharp.frameworks.databases import SQL
from codegraph_csharp.frameworks.endpoints import ENDPOINTS
from codegraph_csharp.frameworks.entities import ENTITY_FRAMEWORK
from codegraph_csharp.frameworks.others import OTHERS
from codegraph_csharp.frameworks.pages import PAGES
from codegraph_csharp.frameworks.services import SERVICES
from codegraph_csharp.frameworks.standard import STANDARD

FRAMEWORKS = (STANDARD, ENDPOINTS, CONTROLLERS, PAGES, SERVICES, ENTITY_FRAMEWORK, SQL, OTHERS)
