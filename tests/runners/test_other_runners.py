"""`$TOOLCHAINS/node_modules` holds the JavaScript runners. `go`, `mvn` and `gradle` are on the path."""

import json
import os
from pathlib import Path

import pytest

from codegraph.plugin import Breadth

MODULES = Path(os.environ["TOOLCHAINS"], "node_modules")
DEBIAN = Path("/usr/share/maven-repo")
"""Debian's packages of Maven's plugins, so that Maven downloads nothing."""
LIBRARY = """
    function log(name) { require("fs").appendFileSync(process.env.RAN, name + "\\n"); }
    function work(name) { log(name); }
    module.exports = { log, work };
"""
CASES = r"""
    it("adds (1+1) | $5?", () => { work("signs"); });
    it("keeps\ta\u0020\\n \"quoted\"", () => { work("escapes"); });
    it("is apart", () => { log("other"); });
"""
HEADS = {
    "jest": 'const { log, work } = require("../../lib.js");',
    "mocha": 'const { log, work } = require("../../lib.js");',
    "vitest": 'import { it } from "vitest"; import { log, work } from "../../lib.js";',
    "node": 'const { it } = require("node:test"); const { log, work } = require("../../lib.js");',
}
LAYOUTS = {
    "root": ("", {}),
    "subfolder": ("web/", {}),
    "npm workspace": ("web/", {"package.json": '{"workspaces": ["web"]}'}),
    "pnpm workspace": ("web/", {"package.json": "{}", "pnpm-workspace.yaml": "packages: [web]"}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("runner", HEADS)
def test_javascript(sample, runner, layout):
    folder, files = LAYOUTS[layout]
    package = {"name": "web", "devDependencies": {} if runner == "node" else {runner: "*"}}
    test = {f"{folder}test/[id]/a.test.js": HEADS[runner] + CASES}
    sample.write({**files, **test, f"{folder}package.json": json.dumps(package), f"{folder}lib.js": LIBRARY})
    (sample.root / ("" if layout == "npm workspace" else folder) / "node_modules").symlink_to(MODULES)
    assert sample.ran() == {"signs", "escapes", *["other"] * (runner == "node")}
    for breadth in list(Breadth)[1:] if layout == "root" else ():
        assert sample.ran(breadth) == {"signs", "escapes", "other"}


def test_go_in_a_subfolder_and_behind_a_tag(sample):
    head = 'package lib\nimport "testing"\n'
    sample.write(
        {
            "api/go.mod": "module example.invalid/api\ngo 1.21",
            "api/lib/lib.go": """
                package lib
                import "os"
                func log(name string) {
                    file, _ := os.OpenFile(os.Getenv("RAN"), os.O_APPEND|os.O_WRONLY, 0)
                    file.WriteString(name + "\\n")
                }
                func work(name string) { log(name) }
            """,
            "api/lib/a_test.go": head
            + 'func TestA(*testing.T) { work("plain") }\nfunc TestAB(*testing.T) { log("other") }',
            "api/lib/b_test.go": "//go:build slow && !quick\n\n"
            + head
            + 'func TestB(*testing.T) { work("tagged") }',
        }
    )
    assert sample.ran() == {"plain", "tagged"}
    assert sample.ran(Breadth.PROJECTS) == {"plain", "tagged", "other"}


JAVA = {
    "core/src/main/java/shop/Lib.java": """
        package shop;
        import java.nio.file.*;
        class Lib {
            static void work(String name) throws Exception { log(name); }
            static void log(String name) throws Exception {
                Files.writeString(Path.of(System.getenv("RAN")), name + "\\n", StandardOpenOption.APPEND);
            }
        }
    """,
    "core/src/test/java/shop/Contract.java": """
        package shop;
        public abstract class Contract {
            @org.junit.Test public void holds() throws Exception { Lib.work("inherited"); }
        }
    """,
    "core/src/test/java/shop/CartTest.java": """
        package shop;
        import org.junit.Test;
        public class CartTest extends Contract {
            @Test public void adds() throws Exception { Lib.work("own"); }
            @Test public void apart() throws Exception { Lib.log("other"); }
        }
    """,
}


def test_gradle(sample):
    jars = "files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar')"
    build = f"plugins {{ id 'java' }}\ndependencies {{ testImplementation {jars} }}"
    settings = {"settings.gradle": "include 'core'", "gradle.properties": "org.gradle.daemon=false"}
    assert sample.write({**JAVA, **settings, "core/build.gradle": build}).ran() == {"inherited", "own"}


def test_maven(sample):
    def artifact(coordinates):
        group, name, version = coordinates.split(":")
        return f"<groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version>"

    def pom(name, body):
        return f"<project><modelVersion>4.0.0</modelVersion>{artifact(f'shop:{name}:1')}{body}</project>"

    def newest(name):
        jars = DEBIAN.glob(f"org/apache/maven/plugins/maven-{name}-plugin/*/*.jar")
        return max((jar.parent.name for jar in jars), key=lambda version: list(map(int, version.split("."))))

    versions = {name: newest(name) for name in ("resources", "compiler", "surefire")}
    plugins = "".join(
        f"<plugin>{artifact(f'org.apache.maven.plugins:maven-{name}-plugin:{version}')}</plugin>"
        for name, version in versions.items()
    )
    level = "-Dmaven.compiler.source=17 -Dmaven.compiler.target=17"
    junit = f"<dependency>{artifact('junit:junit:4.x')}</dependency>"
    sample.write({f"server/{path}": text for path, text in JAVA.items()})
    sample.write(
        {
            "server/.mvn/maven.config": f"--offline -Dmaven.repo.local={DEBIAN} {level}",
            "server/pom.xml": pom(
                "all", "<packaging>pom</packaging><modules><module>core</module></modules>"
            ),
            "server/core/pom.xml": pom(
                "core", f"<dependencies>{junit}</dependencies><build><plugins>{plugins}</plugins></build>"
            ),
        }
    )
    assert sample.ran() == {"inherited", "own"}
    for breadth in list(Breadth)[1:]:
        assert sample.ran(breadth) == {"inherited", "own", "other"}
