<?php
// Records which functions each PHPUnit 9 test runs, and the line of each call, from Xdebug's traces.
//
//     TRUTH=out.json.gz php -d xdebug.mode=trace -d auto_prepend_file=phpunit_truth.php /usr/bin/phpunit
//
// Run it from the project's root. Classes load from composer.json's map, and dependencies from Debian's
// autoloaders, which $AUTOLOAD lists with spaces between. The project's vendor/autoload.php may be empty.

require 'PHPUnit/Autoload.php';

final class Truth implements PHPUnit\Runner\BeforeTestHook, PHPUnit\Runner\AfterTestHook, PHPUnit\Runner\AfterLastTestHook
{
    private string $root;
    private string $trace;
    private array $numbers = [];
    private array $functions = [];
    private array $calls = [];
    private array $tests = [];

    public function __construct()
    {
        $this->root = getcwd() . '/';
        $this->trace = tempnam(sys_get_temp_dir(), 'trace');
    }

    public function executeBeforeTest(string $test): void
    {
        xdebug_start_trace($this->trace, XDEBUG_TRACE_COMPUTERIZED | XDEBUG_TRACE_NAKED_FILENAME);
    }

    public function executeAfterTest(string $test, float $time): void
    {
        xdebug_stop_trace();
        $name = preg_replace('/ with data set .*/s', '', $test);
        $this->tests[$name] ??= [];
        $lines = fopen($this->trace, 'r');
        while (($line = fgets($lines)) !== false) {
            // An entry: level, number, 0, time, memory, function, is user-defined, included file, file, line.
            $entry = explode("\t", $line, 11);
            if (($entry[6] ?? '') !== '1' || ($number = $this->number($entry[5])) < 0) {
                continue;
            }
            $this->tests[$name][$number] = true;
            if ($file = $this->relative($entry[8])) {
                $this->calls["$file:$entry[9]:$number"] = [$file, (int) $entry[9], $number];
            }
        }
    }

    public function executeAfterLastTest(): void
    {
        unlink($this->trace);
        $tests = [];
        foreach ($this->tests as $name => $ran) {
            if ($place = $this->place($name)) {
                $tests[] = [...$place, array_keys($ran)];
            }
        }
        $truth = ['functions' => $this->functions, 'calls' => array_values($this->calls), 'tests' => $tests];
        file_put_contents(getenv('TRUTH'), gzencode(json_encode($truth, JSON_UNESCAPED_SLASHES), 9));
    }

    /** A function's position in `functions`; -1 for a closure, or one that is not the project's. */
    private function number(string $name): int
    {
        if (!isset($this->numbers[$name])) {
            $place = $this->place($name);
            $this->numbers[$name] = $place ? array_push($this->functions, $place) - 1 : -1;
        }
        return $this->numbers[$name];
    }

    private function place(string $name): ?array
    {
        $parts = preg_split('/->|::/', $name);
        if (str_contains($name, '{') || !(isset($parts[1]) ? method_exists(...$parts) : function_exists($name))) {
            return null;
        }
        $function = isset($parts[1]) ? new ReflectionMethod(...$parts) : new ReflectionFunction($name);
        $file = $this->relative((string) $function->getFileName());
        return $file ? [$file, $function->getStartLine(), $function->getShortName()] : null;
    }

    /** Null for code outside the project, or made by `eval`. */
    private function relative(string $file): ?string
    {
        return str_starts_with($file, $this->root) && is_file($file) ? substr($file, strlen($this->root)) : null;
    }
}

(function () {
    foreach (array_filter(explode(' ', getenv('AUTOLOAD') ?: '')) as $autoloader) {
        require_once $autoloader;
    }
    $root = getcwd();
    $composer = json_decode(file_get_contents('composer.json'), true);
    $map = array_merge_recursive($composer['autoload'] ?? [], $composer['autoload-dev'] ?? []);
    spl_autoload_register(function (string $class) use ($map, $root) {
        foreach ($map['psr-4'] ?? [] as $prefix => $folders) {
            foreach (str_starts_with($class, $prefix) ? (array) $folders : [] as $folder) {
                if (is_file($file = "$root/$folder/" . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php')) {
                    return require_once $file;
                }
            }
        }
    }, prepend: true);
    foreach ($map['files'] ?? [] as $file) {
        require_once "$root/$file";
    }
    foreach (['depth', 'children', 'data'] as $bound) {
        ini_set("xdebug.var_display_max_$bound", '0');
    }
    ini_set('xdebug.use_compression', '0');
    array_splice($_SERVER['argv'], 1, 0, ['--extensions', Truth::class]);
})();
