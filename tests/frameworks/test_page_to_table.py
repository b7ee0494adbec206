"""The links of the way from a page to a table that applications make through a library or a convention."""

import json
from textwrap import dedent

import pytest

import codegraph

FILES = {
    "vue/package.json": json.dumps({"dependencies": {"vuex": "*"}}),
    "vue/store/modules/auth.js": """
        const actions = { login({ commit }) { commit("remember"); }, logout() {} };
        export default { actions, mutations: { remember() {} } };
    """,
    "vue/store/admin/actions.js": "export function login() {}",
    "vue/Login.vue": """
        <script>
        import { mapActions } from "vuex";
        export default { methods: { ...mapActions("auth", ["logout"]),
            send() { this.$store.dispatch("auth/login"); } } };
        </script>
    """,
    "kit/package.json": json.dumps({"devDependencies": {"@sveltejs/kit": "*"}}),
    "kit/schema.ts": """
        import { sqliteTable } from "drizzle-orm/sqlite-core";
        export const notes = sqliteTable("note", {});
    """,
    "kit/src/routes/@[user]/edit/+page.svelte": "<form method='POST'></form>",
    "kit/src/routes/@[user]/edit/+page.server.ts": """
        import { db, schema } from "virtual:db";
        export const actions = { save() { db.insert(schema.notes); db.query.notes.findMany(); } };
    """,
    "react/form.tsx": """
        import { useActionState } from "react";
        function checked(action) { return (data) => action(data); }
        export const enter = checked(async () => {});
        export function join() {}
        export function Form({ isNew }) { useActionState(isNew ? join : enter, {}); }
    """,
    "react/api.ts": """
        export function removeUser(id) { return fetch(`/users/${id}`, { method: "DELETE" }); }
        export function Row(props) { removeUser(props.id); }
        const state = { selected: null };
        export function Toolbar() { removeUser(state.selected); }
    """,
    "react/runtime.ts": """
        export class Base { request(call) { fetch(this.root + call.path, { method: this.pick(call) }); } }
    """,
    "react/generated.ts": """
        import { Base } from "./runtime";
        export class Api extends Base { feed() { this.request({ path: "/feed", method: "GET" }); } }
    """,
    "server.js": """
        const express = require("express"), passport = require("passport"), jwt = require("express-jwt");
        const auth = { required: jwt({}), optional: jwt({ credentialsRequired: false }) };
        const session = passport.authenticate("session");
        const app = express();
        app.delete("/users/:id", auth.required, function remove() {});
        app.get("/feed", auth.optional, function feed() {});
        app.get("/me", session, function me() {});
    """,
    "models.py": """
        import re
        from sqlalchemy import Column, ForeignKey, Table
        from sqlalchemy.orm import DeclarativeBase, declared_attr, relationship
        class Base(DeclarativeBase):
            @declared_attr
            def __tablename__(cls): return re.sub("(?<=.)([A-Z])", r"_\\1", cls.__name__).lower()
        links = Table("case_tags", Base.metadata, Column(ForeignKey("case_file.id")))
        class CaseFile(Base):
            tags = relationship("CaseTag", secondary=links)
        class CaseTag(Base): ...
        def tag(case: CaseFile, tag): case.tags.append(tag)
    """,
    "site.py": """
        import flask, flask_restful, settings
        app = flask.Flask(__name__)
        def scoped(rule): return "/<tenant>" + rule if settings.TENANTS else rule
        @app.route(scoped("/login"))
        def log_in(): ...
        def register(resource, url): flask_restful.Api(app).add_resource(resource, url)
    """,
}


@pytest.fixture(scope="module")
def graph():
    graph = codegraph.index_sources({path: dedent(text) for path, text in FILES.items()})
    assert list(graph.diagnostics) == []
    return graph


def calling(graph, name):
    return {hit.file for hit in graph.callers(name)}


def test_a_store_is_called_by_the_names_of_its_actions(graph):
    assert calling(graph, "auth.js::actions.login") == calling(graph, "logout") == {"vue/Login.vue"}
    assert calling(graph, "remember") == {"vue/store/modules/auth.js"}
    assert calling(graph, "admin/actions.js::login") == set()


def test_a_page_posts_to_its_action_which_writes_a_table_of_a_generated_schema(graph):
    report = graph.endpoint("POST /@ada/edit")
    assert [hit.file for hit in report.clients] == ["kit/src/routes/@[user]/edit/+page.svelte"]
    assert {(each.verb, *each.tables) for each in report.queries} == {("INSERT", "note"), ("SELECT", "note")}


def test_a_hook_calls_each_action_that_it_may_be_given(graph):
    assert [hit.symbol.name for name in ("enter", "join") for hit in graph.callers(name)] == ["Form", "Form"]


def test_a_request_is_cited_where_its_url_is_chosen_and_not_where_an_id_comes_from(graph):
    requests = [(e.symbol.name, e.text) for e in graph.effects("request") if e.verb == "DELETE"]
    assert requests == [("removeUser", "/users/{?}")]


def test_a_generated_operation_is_one_request_with_its_own_method(graph):
    assert [(e.verb, e.text) for e in graph.effects("request", name="feed")] == [("GET", "/feed")]


@pytest.mark.parametrize(("guard", "guarded"), [("auth.required", "remove"), ("session", "me")])
def test_a_guard_that_a_library_makes_goes_by_the_name_that_holds_it(graph, guard, guarded):
    left = {route.handler.name for route in graph.routes(framework="express", without=guard)}
    assert left == {"remove", "feed", "me"} - {guarded}


def test_a_computed_table_name_is_given_only_if_the_schema_bears_it_out(graph):
    names = {table.model.name: table.name for table in graph.tables() if table.file == "models.py"}
    assert names == {"CaseFile": "case_file", "CaseTag": "{?} of CaseTag", "links": "case_tags"}
    assert [each.name for each in graph.tables("case_tags")[0].writers] == ["tag"]


def test_a_path_on_each_branch_and_a_resource_that_is_not_known(graph):
    assert [route.path for route in graph.routes(framework="flask")] == ["/<tenant>/login", "/login", "{?}"]


ANGULAR = "import { HttpClient } from '@angular/common/http'; export const load = (http: HttpClient) => http"
AXIOS = "import axios from 'axios'; "


@pytest.mark.parametrize(
    ("client", "file", "rewriting"),
    [
        (f"{ANGULAR}.get('/cats')", "api.interceptor.ts", "next(req.clone({ url: root + req.url }))"),
        (f"{AXIOS} export const load = () => axios.get('/cats')", "main.js", "axios.defaults.baseURL = root"),
        (
            f"{AXIOS} const http = axios.create(); export const load = () => http.get('/cats');",
            "client.ts",
            "http.interceptors.request.use((config) => { config.url = root + config.url; })",
        ),
        (
            "export const load = () => fetch('/dev/cats')",
            "vite.config.js",
            r"use({ rewrite: (path) => path.replace(/^\/dev/, '') })",
        ),
    ],
)
def test_a_url_that_is_rewritten_on_its_way(client, file, rewriting):
    server = "require('express')().get('/api/cats', function cats() {})"
    files = {"server.js": server, "client.ts": client}
    graph = codegraph.index_sources(files)
    assert graph.callers("cats") == []
    files[file] = files.get(file, "") + rewriting
    graph.refresh()
    assert [hit.symbol.name for hit in graph.callers("cats")] == ["load"]


def test_a_fake_gives_production_code_no_effect():
    source = "class Store:\n    def load(self): ...\ndef show(store: Store): store.load()"
    fake = "import os, app\nclass Fake(app.Store):\n    def load(self): os.getenv('FAKE')"
    graph = codegraph.index_sources({"app.py": source, "test_app.py": fake})
    assert [len(graph.effects("env", of=name)) for name in ("show", "Fake.load")] == [0, 1]
