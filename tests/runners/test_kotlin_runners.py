"""`kotlinc`, `mvn` and `gradle` are on the path.

Kotlin's plugins for the two cannot be had offline. So `kotlinc` compiles the sample once, and each tool
selects and runs the tests among its classes.
"""

import shutil
from pathlib import Path

from codegraph.plugin import Breadth

DEBIAN = Path("/usr/share/maven-repo")
JUNIT = ["/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar"]
SOURCES = {
    "src/main/kotlin/Lib.kt": """
        package shop
        fun work(name: String) = log(name)
        fun log(name: String) = java.io.File(System.getenv("RAN")).appendText("$name\\n")
    """,
    "src/test/kotlin/Tests.kt": """
        package shop
        import org.junit.Test
        abstract class Contract {
            @Test fun holds() = work("inherited")
        }
        class CartTest : Contract() {
            @Test fun `adds 1 + 1, or #2`() = work("signs")
            @Test fun apart() = log("other")
            class Lines {
                @Test fun `is empty`() = work("nested")
            }
        }
    """,
}
SELECTED = {"inherited", "signs", "nested"}


def test_gradle_and_maven(sample):
    sample.write(SOURCES).run("kotlinc", "src", "-cp", JUNIT[0], "-d", "target/test-classes")
    stdlib = Path(shutil.which("kotlinc")).parents[1] / "lib/kotlin-stdlib.jar"

    classes = "files('target/test-classes')"
    build = f"""
        plugins {{ id 'java' }}
        test {{
            testClassesDirs = {classes}
            classpath = {classes} + files({[*JUNIT, str(stdlib)]})
        }}
    """
    sample.write(
        {"settings.gradle": "", "gradle.properties": "org.gradle.daemon=false", "build.gradle": build}
    )
    assert sample.ran() == SELECTED

    def artifact(group, name, version):
        return f"<groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version>"

    plugins = ""
    for name in ("maven-resources-plugin", "maven-compiler-plugin", "maven-surefire-plugin"):
        found = [jar.parent.name for jar in DEBIAN.glob(f"org/apache/maven/plugins/{name}/*/*.jar")]
        version = max(found, key=lambda each: list(map(int, each.split("."))))
        plugins += f"<plugin>{artifact('org.apache.maven.plugins', name, version)}</plugin>"
    pom = f"""
        <project><modelVersion>4.0.0</modelVersion>{artifact("shop", "shop", 1)}
        <dependencies><dependency>{artifact("junit", "junit", "4.x")}</dependency></dependencies>
        <build><plugins>{plugins}</plugins></build></project>
    """
    options = f"--offline -Dmaven.repo.local={DEBIAN} -Dmaven.test.additionalClasspath={stdlib}"
    sample.write({"pom.xml": pom, ".mvn/maven.config": options})
    assert sample.ran() == SELECTED
    assert sample.ran(Breadth.FOLDERS) == {*SELECTED, "other"}
