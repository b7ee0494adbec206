"""The search through callers stays narrow, and still finds what they give."""

import codegraph
from codegraph.indexing.workers.resolution import Resolvers
from codegraph.limits import MAX_FORWARDING_CALLERS

SEND = "import requests\ndef send(url): requests.get(url)\n"


def test_many_callers_that_hand_on_their_own_field_keep_their_urls():
    count = MAX_FORWARDING_CALLERS + 1
    methods = "".join(f" def m{n}(self): send(self.base + '/r{n}')\n" for n in range(count))
    source = f"{SEND}class Api:\n def __init__(self, base): self.base = base\n{methods}Api('/v1')"
    graph = codegraph.index_sources({"api.py": source})
    assert {effect.text for effect in graph.effects()} == {f"/v1/r{n}" for n in range(count)}


def test_fields_that_are_made_from_each_other_end():
    source = f"""{SEND}
class Api:
    def __init__(self, base): self.base = base
    def copy(self): return Api(self.base + self.base)
    def list(self): send(self.base + "/users")
Api("/v1").list()
"""
    graph = codegraph.index_sources({"api.py": source})
    assert "/v1/users" in {effect.text for effect in graph.effects()}


def test_callers_that_no_finding_comes_to_need_are_not_asked(monkeypatch):
    asked, passes = set(), Resolvers.passes

    def noting(resolvers, wanted):
        asked.update(passed.receiver for each, _ in wanted.values() for passed in each)
        return passes(resolvers, wanted)

    monkeypatch.setattr(Resolvers, "passes", noting)
    source = f"""{SEND}
class Api:
    def __init__(self, base): self.base = base
    def list(self): send(self.base + "/users")
def page(api: Api): api.list()
page(Api("/v1"))
"""
    assert [effect.text for effect in codegraph.index_sources({"api.py": source}).effects()] == ["/v1/users"]
    assert asked == {"api.py::send", "api.py::Api.__init__"}
