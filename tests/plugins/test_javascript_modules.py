"""Where a specifier leads, for each tool that can redirect it. Each sample is a package."""

import json

import pytest

import codegraph


def package(**fields):
    return json.dumps(fields)


# The manifests, a specifier in `main.js`, and the one of the sample's files that it means (None: outside).
SAMPLES = {
    "vite list": (
        {"vite.config.ts": "f({ alias: [{ find: /^@x\\/(.*)/, replacement: '/src/$1' }] })"},
        "@x/a",
        "src/a.js",
    ),
    "vite helper": (
        {"vite.config.js": "let r = p => resolve(__dirname, p), alias = { '@': r('src') }; f({ alias })"},
        "@/a",
        "src/a.js",
    ),
    "webpack in a subfolder": (
        {
            "build/webpack.base.js": "function at(dir) { return path.join(__dirname, '..', dir) }\n"
            "module.exports = { resolve: { alias: { util$: at('src/a.js') } } }"
        },
        "util",
        "src/a.js",
    ),
    "webpack chain": (
        {"vue.config.js": "c.resolve.alias.set('lib', path.resolve('src')).set('b', 'c')"},
        "lib/a",
        "src/a.js",
    ),
    "webpack assignment": (
        {"next.config.js": "c.resolve.alias['lib'] = `${__dirname}/src`"},
        "lib/a",
        "src/a.js",
    ),
    "webpack modules": (
        {"webpack.config.js": "x = { resolve: { modules: ['node_modules', 'src'] } }"},
        "a",
        "src/a.js",
    ),
    "babel": (
        {".babelrc": package(plugins=[["module-resolver", {"alias": {"^@x/(.+)": "./src/\\1"}}]])},
        "@x/a",
        "src/a.js",
    ),
    "jest": (
        {"jest.config.js": "x = { rootDir: 'src', moduleNameMapper: { '^#(.*)$': '<rootDir>/$1' } }"},
        "#a",
        "src/a.js",
    ),
    "jest's mock of a dependency": (
        {
            "package.json": package(
                dependencies={"axios": "1"}, jest={"moduleNameMapper": {"^axios$": "<rootDir>/a.js"}}
            )
        },
        "axios",
        None,
    ),
    "nuxt": (
        {"package.json": package(dependencies={"nuxt": "3"}), "nuxt.config.ts": "f({ srcDir: 'src/' })"},
        "~/a",
        "src/a.js",
    ),
    "sveltekit": (
        {"package.json": package(devDependencies={"@sveltejs/kit": "2"})},
        "$lib/a",
        "src/lib/a.js",
    ),
    "kit.alias": (
        {"svelte.config.js": "export default { kit: { alias: { '$x/*': 'src/*' } } }"},
        "$x/a",
        "src/a.js",
    ),
    "pnpm member": (
        {
            "package.json": package(dependencies={"member": "^1"}),
            "pnpm-workspace.yaml": "packages:\n  - 'src/*' # all\ncatalog:\n  b: 1\n",
            "src/lib/package.json": package(name="member", main="a.js"),
        },
        "member",
        "src/lib/a.js",
    ),
    "namesake of a dependency": (
        {
            "package.json": package(dependencies={"ms": "^2"}),
            "src/package.json": package(name="ms", main="a.js"),
        },
        "ms",
        None,
    ),
    "require": (
        {"package.json": package(name="both", exports={"import": "./a.js", "require": "./src/a.js"})},
        "both",
        "src/a.js",
    ),
}


@pytest.fixture(scope="module")
def graph():
    sources = {}
    for name, (manifests, specifier, _) in SAMPLES.items():
        files = dict.fromkeys(("a.js", "src/a.js", "src/lib/a.js"), "exports.f = () => {}")
        files |= {"package.json": "{}", "main.js": f"require('{specifier}').f()", **manifests}
        sources |= {f"{name}/{path}": text for path, text in files.items()}
    return codegraph.index_sources(sources)


@pytest.mark.parametrize("name", SAMPLES)
def test_specifier(graph, name):
    target = SAMPLES[name][2]
    called = [edge.target for edge in graph.edges(kind="calls") if edge.file == f"{name}/main.js"]
    assert called == ([f"{name}/{target}::f"] if target else [])


def test_a_namesake_of_a_library_function_is_not_taken_for_it():
    source = """
        function inherits(a, b) {}
        function useCallback(f) { return other }
        function other() {}
        function A() {}
        function B() {}
        inherits(A, B);
        export function f() { const g = useCallback(() => {}); g(); }
    """
    graph = codegraph.index_sources({"a.js": source})
    assert not graph.edges(kind="extends")
    assert [hit.symbol.name for hit in graph.callers("other")] == ["f"]
