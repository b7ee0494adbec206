"""`phpunit` is on the path."""

import pytest

from codegraph.plugin import Breadth

LIBRARY = r"""<?php
    function note($name) { file_put_contents(getenv('RAN'), "$name\n", FILE_APPEND); }
    function work($name) { note($name); }
"""
TESTS = {
    "tests/Base.php": r"""<?php
        namespace Tests;
        abstract class Base extends \PHPUnit\Framework\TestCase {
            function testInherited() { work('inherited'); $this->assertTrue(true); }
        }
    """,
    "tests/Unit/CartTest.php": r"""<?php
        namespace Tests\Unit;
        class CartTest extends \Tests\Base {
            function testAdd() { work('add'); $this->assertTrue(true); }
            function testAddMore() { note('other'); $this->assertTrue(true); }
            /** @test
             *  @dataProvider rows */
            function it_counts($name) { work($name); $this->assertTrue(true); }
            static function rows() { return ['named' => ['named'], ['numbered']]; }
        }
    """,
    "tests/Feature/BigCartTest.php": r"""<?php
        namespace Tests\Feature;
        class BigCartTest extends \PHPUnit\Framework\TestCase {
            function testAdd() { note('apart'); $this->assertTrue(true); }
            function testPay() { work('pay'); $this->assertTrue(true); }
        }
    """,
}
REACHING = {"inherited", "add", "named", "numbered", "pay"}


@pytest.mark.parametrize("folder", ["", "api/"])
def test_phpunit(sample, folder):
    files = TESTS | {
        "lib.php": LIBRARY,
        "boot.php": "<?php require __DIR__ . '/lib.php'; require __DIR__ . '/tests/Base.php';",
        "phpunit.xml.dist": '<phpunit bootstrap="boot.php" cacheResult="false"/>',
    }
    sample.write({folder + name: text for name, text in files.items()})
    assert sample.ran() == REACHING
    for breadth in (Breadth.FILES, Breadth.FOLDERS, Breadth.PROJECTS):
        assert sample.ran(breadth) == REACHING | {"other", "apart"}
