<?php

namespace Symfony\Component\DependencyInjection;

interface ContainerInterface {
    /** @template T @param class-string<T> $id @return T */ function get($id, ...$rest) {}
}

namespace Symfony\Bundle\FrameworkBundle\Test;

abstract class KernelTestCase {
    static function getContainer(): \Symfony\Component\DependencyInjection\ContainerInterface {}
}
abstract class WebTestCase extends KernelTestCase {
    static function createClient(...$arguments): \Symfony\Bundle\FrameworkBundle\KernelBrowser {}
}
