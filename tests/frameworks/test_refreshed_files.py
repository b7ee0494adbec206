"""A refresh equals a cold build after each kind of file that holds part of an application changes."""

import json

import pytest

import codegraph

COMPONENT = "<script {}>import {{ a, b }} from './api';</script>"
MAPPER = '<mapper namespace="zoo.Pets"><select id="all">select 1 from NAME</select></mapper>'

# For each kind: the file that changes, in which NAME stands for `a` or `b`, and the files that it works with.
KINDS = {
    "vue": ({"Page.vue": COMPONENT.format("setup") + '<template><p @click="NAME()" /></template>'}, {}),
    "svelte": ({"Page.svelte": COMPONENT.format("") + "<p on:click={() => NAME()}></p>"}, {}),
    "angular": (
        {"page.html": '<p (click)="NAME()"></p>'},
        {
            "page.ts": "import { Component } from '@angular/core';\n"
            "@Component({ templateUrl: './page.html' }) export class Page { a() {} b() {} }"
        },
    ),
    "notebook": (
        {
            "n.ipynb": json.dumps(
                {"nbformat": 4, "cells": [{"cell_type": "code", "source": "import m\nm.NAME()"}]}
            )
        },
        {"m.py": "def a(): ...\ndef b(): ..."},
    ),
    "proto": (
        {"s.proto": "service Shop { rpc NAME(In) returns (Out); }"},
        {
            "s.py": "import gen\nclass S:\n  def a(self): ...\n  def b(self): ...\n"
            "gen.add_ShopServicer_to_server(S(), x)"
        },
    ),
    "prisma": (
        {"schema.prisma": 'model User {\n id Int\n @@map("NAME")\n}'},
        {"db.ts": "export function all(db) { db.user.findMany(); }"},
    ),
    "mybatis": (
        {"pets.xml": MAPPER},
        {"Pets.java": "package zoo; interface Pets { int all(); }", "build.gradle": "mybatis"},
    ),
    "spring settings": (
        {"src/main/resources/application.yml": "server.servlet.context-path: /NAME"},
        {
            "src/main/java/C.java": "import org.springframework.web.bind.annotation.*;\n"
            '@RestController class C { @GetMapping("/x") void x() {} }'
        },
    ),
    "migration": (
        {"versions/1.py": "op.create_table('NAME')"},
        {
            "m.py": "from sqlalchemy.orm import DeclarativeBase\nclass Base(DeclarativeBase):\n"
            "  def __tablename__(cls): return derive(cls)\nclass A(Base): ...\nclass B(Base): ..."
        },
    ),
}


def answers(graph):
    edges = graph.edges(confidence="possible")
    return graph.routes(), graph.tables(), graph.effects(), edges, graph.symbols(), graph.diagnostics


@pytest.mark.parametrize("kind", KINDS)
def test_refreshed_equals_cold(tmp_path, kind):
    changing, others = KINDS[kind]
    ((name, text),) = changing.items()

    def write(path, content):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(content)

    for path, content in {"api.js": "export function a() {}\nexport function b() {}", **others}.items():
        write(path, content)
    graph = codegraph.index(tmp_path, cache=False)
    seen = [answers(graph)]
    for version in ("a", "b"):
        write(name, text.replace("NAME", version))
        graph.refresh([name])
        assert answers(graph) == answers(codegraph.index(tmp_path, cache=False))
        assert answers(graph) not in seen
        seen.append(answers(graph))
    (tmp_path / name).unlink()
    graph.refresh([name])
    assert answers(graph) == seen[0]
