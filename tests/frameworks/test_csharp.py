"""ASP.NET Core and Entity Framework Core, on the application in `dotnet`."""

from pathlib import Path

import pytest

import codegraph


@pytest.fixture(scope="module")
def graph():
    with codegraph.index(Path(__file__).parent / "dotnet", cache=False) as graph:
        yield graph


def test_routes_have_their_paths_and_guards(graph, table):
    pipeline = ["InvokeAsync", "UseAuthentication"]
    rows = table(graph)
    assert len(rows) == len(graph.routes())
    assert all(guards[:2] == pipeline for guards in rows.values())
    assert {name: guards[2:] for name, guards in rows.items()} == {
        "GET /api/Books Search": [],
        "GET /api/Books/{id:int} Show": ["Authorize"],
        "DELETE /api/Books/{id:int} Remove": ["Authorize", "OnActionExecuting"],
        "PUT /api/Books/{id:int}/title Rename": ["Authorize"],
        "PATCH /api/Books/{id:int}/title Rename": ["Authorize"],
        "GET /api/Books/count Count": ["Authorize"],
        "GET /status Status": ["Authorize"],
        "POST /import Import": ["Authorize"],
        "ANY /Home/Index/{id?} Index": [],
        "GET /Help/Faq/{topic?} OnGetAsync": [],
        "GET /health <GET /health>": [],
        "GET /v1/authors/ List": ["Authorize"],
        "POST /v1/authors/ <POST />": ["Authorize", "<filter>"],
        "GET /v1/authors/public <GET /public>": [],
        "GET /files/{**path} <GET /files/{**path}>": ["Authorize"],
    }


@pytest.mark.parametrize(
    ("url", "handler"),
    [
        ("/API/books/7", "Show"),
        ("/api/books/count", "Count"),
        ("/", "Index"),
        ("/home", "Index"),
        ("/help/faq", "OnGetAsync"),
    ],
)
def test_a_url_matches_in_any_case_and_with_defaults(graph, url, handler):
    assert graph.endpoint(f"GET {url}").route.handler.name == handler


def test_unguarded_routes_are_found(graph):
    assert {route.handler.name for route in graph.routes(without="Authorize")} == {
        *("Search", "Index", "OnGetAsync", "<GET /health>", "<GET /public>")
    }


def test_tables_have_their_real_names_readers_and_writers(graph):
    assert {
        table.name: (
            table.model.name,
            {each.name for each in table.readers},
            {each.name for each in table.writers},
        )
        for table in graph.tables()
    } == {
        "Books": ("Book", {"Search", "Show", "Rename", "Count", "Import"}, {"Remove", "Rename"}),
        "writers": ("Author", {"Show", "List"}, {"<POST />"}),
        "book_reviews": ("Review", {"ExecuteAsync"}, set()),
    }


def test_request_data_flows_into_raw_sql_and_paths_but_not_into_bound_sql(graph):
    assert {(flow.sink, flow.steps[-1].file) for flow in graph.flows()} == {
        ("sql", "Web/Books.cs"),
        ("path", "Web/Program.cs"),
    }
    assert len(graph.flows()) == 2


def test_effects_and_jobs(graph):
    assert [effect.text for effect in graph.effects("env")] == ["MAIL_HOST"]
    assert [effect.text for effect in graph.effects("template")] == ["Home/Index"]
    assert [(entry.name, entry.symbol.name) for entry in graph.entry_points() if entry.kind == "job"] == [
        ("Mailer", "ExecuteAsync")
    ]


def test_a_message_reaches_its_handler(graph):
    assert [hit.symbol.name for hit in graph.callers("Indexer.Handle")] == ["Import"]


def test_a_request_in_a_test_reaches_its_route(graph):
    tests = graph.tests("BooksController.Show")
    assert [hit.symbol.name for hit in tests] == ["Shows"]
    assert list(tests.commands) == [
        [
            "dotnet",
            "test",
            "./Web.Tests/Web.Tests.csproj",
            "--filter",
            "FullyQualifiedName~Library.Tests.BookTests.Shows",
        ]
    ]


def test_a_test_that_lost_its_class_is_selected_by_its_own_name():
    project = '<Project><ItemGroup><PackageReference Include="xunit" /></ItemGroup></Project>'
    graph = codegraph.index_sources(
        {"T/T.csproj": project, "T/A.cs": "using Xunit;\n[Fact] public void Adds() { }\n}"}
    )
    assert [command[-1] for command in graph.tests("Adds").commands] == ["FullyQualifiedName~.Adds"]


def test_only_what_no_framework_runs_is_likely_unused(graph):
    likely = [hit.symbol.name for hit in graph.unused(library=False) if hit.grade == "likely"]
    assert likely == ["Forgotten"]


@pytest.mark.parametrize(
    "start_up",
    [
        "app.MapControllers().RequireAuthorization();",
        "app.MapControllers(); builder.Services.AddAuthorization(o => o.FallbackPolicy = o.DefaultPolicy);",
        "app.MapControllers(); builder.Services.AddAuthorizationBuilder().SetFallbackPolicy(new([], []));",
        "builder.Services.AddControllers(o => o.Filters.Add(new AuthorizeFilter()));",
        "app.UseRouting().UseEndpoints(routes => routes.MapControllers().RequireAuthorization());",
    ],
)
def test_a_guard_for_all_spares_only_anonymous_actions(build, table, start_up):
    namespaces = ("Builder", "Authorization", "Mvc", "Mvc.Authorization")
    source = "".join(f"using Microsoft.AspNetCore.{each};\n" for each in namespaces)
    source += f"""
        using Microsoft.Extensions.DependencyInjection;
        var builder = WebApplication.CreateBuilder();
        var app = builder.Build();
        {start_up}
        public class DoorController : ControllerBase {{
            [HttpGet("in")] public void Enter() {{}}
            [HttpGet("bell"), AllowAnonymous] public void Ring() {{}}
        }}"""
    assert table(build(Program_cs=source)) == {"GET /in Enter": ["Authorize"], "GET /bell Ring": []}
