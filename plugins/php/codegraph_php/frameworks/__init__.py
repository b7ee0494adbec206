"""The frameworks and libraries that the PHP plugin knows."""

from codegraph_php.frameworks.doctrine import DOCTRINE
from codegraph_php.frameworks.eloquent import ELOQUENT
from codegraph_php.frameworks.laravel import LARAVEL
from codegraph_php.frameworks.laravel_routes import ROUTES
from codegraph_php.frameworks.standard import OTHERS, STANDARD
from codegraph_php.frameworks.symfony import SYMFONY

FRAMEWORKS = (STANDARD, LARAVEL, ROUTES, ELOQUENT, SYMFONY, DOCTRINE, OTHERS)
