"""What changes a URL on its way from the call to the server. Its start is then taken to be unknown.

These are assignments and options that no rule is shown, so the usual files are searched for them as text.
"""

import re

from codegraph.plugin import Use
from codegraph.plugin.findings import Template, merged

_SET_UP = "{main,app,App,api,axios,http,request,client}.{js,jsx,ts,tsx}"
_PROXIES = "{vite,vue,webpack}.config.{js,mjs,ts,mts}"


def has_interceptor(use: Use) -> bool:
    """Whether the file that makes an axios instance also sets the URL of each request."""
    return any(use.read(f"/{use.file}", _intercepts).values())


def has_default_base(use: Use) -> bool:
    """Whether `axios.defaults.baseURL` is set."""
    return any(use.read(_SET_UP, _sets_default_base).values())


def has_angular_interceptor(use: Use) -> bool:
    """Whether an interceptor clones requests with another URL."""
    return any(use.read("*nterceptor.ts", _clones_with_url).values())


def past_proxy(use: Use, url: Template) -> Template:
    """A URL without the prefix that a development server's proxy rewrites."""
    start = url[0] if url and isinstance(url[0], str) else ""
    for prefixes in use.read(_PROXIES, _rewritten).values() if start.startswith("/") else ():
        for prefix in prefixes:
            if start.startswith(f"{prefix}/"):
                return merged((None, start.removeprefix(prefix), *url[1:]))
    return url


def _intercepts(text: str) -> bool:
    return "interceptors.request" in text and re.search(r"\.(?:url|baseURL)\s*=[^=]", text) is not None


def _sets_default_base(text: str) -> bool:
    return re.search(r"\bdefaults\.baseURL\s*=[^=]", text) is not None


def _clones_with_url(text: str) -> bool:
    return re.search(r"\.clone\(\s*\{\s*url\b", text) is not None


def _rewritten(text: str) -> list[str]:
    found = re.findall(r"ewrite\b[^^]{0,80}\^((?:\\?/[\w-]+)+)", text)
    return [prefix.replace("\\", "") for prefix in found]
