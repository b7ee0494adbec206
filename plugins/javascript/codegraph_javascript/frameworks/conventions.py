"""Files whose exports a tool or a framework uses because of where they lie, with no import."""

import functools
from collections.abc import Iterator

from codegraph.plugin import Framework, Use
from codegraph.plugin.findings import Claim
from codegraph_javascript.frameworks.folders import CODE, depends_on, used_exports
from codegraph_javascript.frameworks.reading import LANGUAGE

_OF_ANY_PROJECT = (
    "{*.config,*.conf,.*rc,*.stories,*.story,knexfile,gulpfile,Gruntfile,gatsby-*}.{js,jsx,ts,tsx,mjs,cjs,mts,cts}",
    "**/{.storybook,.vitepress,migrations,seeds,seeders}/**/*.{js,jsx,ts,tsx,mjs,cjs}",
)
_BY_DEPENDENCY = {
    f"**/app/{{root,routes,entry.*,routes/**/*}}.{CODE}": ("@remix-run/react", "@react-router/dev"),
    f"**/app/**/*.{CODE}": ("expo-router",),
    f"**/src/{{middleware,pages/**/*,actions/index}}.{CODE}": ("astro", "gatsby", "@docusaurus/core"),
    f"**/src/routes/**/*.{CODE}": ("@solidjs/start", "@builder.io/qwik-city"),
    "**/components/{content,global,islands}/**/*.vue": ("@nuxt/content", "docus", "@nuxt-themes/docus"),
    f"**/{{routes,plugins}}/**/*.{CODE}": ("@fastify/autoload",),
}


def _loaded(dependencies: tuple[str, ...], use: Use) -> Iterator[Claim]:
    if not dependencies or any(depends_on(use, each) for each in dependencies):
        yield from used_exports(use.subject)


CONVENTIONS = Framework(
    "convention",
    LANGUAGE,
    conventions={
        glob: functools.partial(_loaded, dependencies)
        for glob, dependencies in (dict.fromkeys(_OF_ANY_PROJECT, ()) | _BY_DEPENDENCY).items()
    },
)
