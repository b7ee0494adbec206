"""The methods of a class that a framework or the platform calls by their names."""

import re

_LIFECYCLE = re.compile(
    r"ng(On(Init|Changes|Destroy)|DoCheck|DoBootstrap|After(Content|View)(Init|Checked))"
    r"|on(Module(Init|Destroy)|Application(Bootstrap|Shutdown))|beforeApplicationShutdown"
    r"|(UNSAFE_)?component(Did|Will)\w+|shouldComponentUpdate|getDerivedStateFrom(Props|Error)"
    r"|getSnapshotBeforeUpdate|getChildContext|getInitialProps"
    r"|(connected|disconnected|adopted|attributeChanged|formAssociated|formReset)Callback|observedAttributes"
)
_BY_BASE = {
    r"(Pure)?Component|LitElement": r"render|updated|firstUpdated|willUpdate|createRenderRoot",
    r"Readable|Writable|Duplex|Transform": r"_(read|writev?|transform|flush|final|destroy|construct)",
    r"Vue": r"before(Create|Mount|Update|Unmount|Destroy)|created|(un)?mounted|updated|"
    r"destroyed|(de)?activated",
}
_OF_INJECTABLES = re.compile(r"can(Activate|ActivateChild|Deactivate|Load|Match)|intercept|configure")


def is_hook(method: str, base: str, *, is_decorated: bool) -> bool:
    """Whether a method is one. `base` is the last name of what the class extends."""
    if is_decorated and _OF_INJECTABLES.fullmatch(method):
        return True
    if (base or is_decorated) and _LIFECYCLE.fullmatch(method):
        return True
    return any(
        re.fullmatch(bases, base) and re.fullmatch(hooks, method) for bases, hooks in _BY_BASE.items() if base
    )
