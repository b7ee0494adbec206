"""Programs that are run for real. Each prints what it saw, and that must be our answer.

`.ci/real-libraries` installs the libraries and runs these tests.
"""

import json
import os
import subprocess
import sys
from textwrap import dedent

import pytest

import codegraph

pytestmark = pytest.mark.skipif("REAL_LIBRARIES" not in os.environ, reason="run .ci/real-libraries")

RESOURCES = """
    import functools, json, flask, LIBRARY
    ran = []
    def noting(name, view):
        @functools.wraps(view)
        def noted(*args, **kwargs):
            ran.append(name)
            return view(*args, **kwargs)
        return noted
    def outer(view): return noting("outer", view)
    def first(view): return noting("first", view)
    def second(view): return noting("second", view)
    def own(view): return noting("own", view)
    app, part = flask.Flask(__name__), flask.Blueprint("part", __name__, url_prefix="/v1")
    api = LIBRARY.Api(part, prefix="/api", decorators=[outer])
    @app.before_request
    def before(): ran.append("before")
    class Item(LIBRARY.Resource):
        method_decorators = [first, second]
        def get(self, id): ran.append("get")
        @own
        def delete(self, id): ran.append("delete")
    class New(LIBRARY.Resource):
        def get(self): ran.append("get")
    api.add_resource(Item, "/items/<id>", "/things/<id>")
    api.add_resource(New, "/items/new")
    app.register_blueprint(part)
    seen = {}
    for line in "GET /v1/api/items/7", "DELETE /v1/api/things/7", "GET /v1/api/items/new":
        ran.clear()
        app.test_client().open(line.split()[1], method=line.split()[0])
        seen[line] = list(ran)
    print(json.dumps(seen))
"""

GRPC = {
    "shop.proto": """
        syntax = "proto3"; package shop.v1; message Empty {}
        service Shop { rpc GetItem(Empty) returns (Empty); rpc Buy(Empty) returns (Empty); }
    """,
    "main.py": """
        import json, grpc, shop_pb2, shop_pb2_grpc
        from concurrent.futures import ThreadPoolExecutor
        seen = {}
        class Check(grpc.ServerInterceptor):
            def intercept_service(self, proceed, details):
                seen[f"RPC {details.method}"] = ["intercept_service"]
                return proceed(details)
        def note(name):
            list(seen.values())[-1].append(name)
            return shop_pb2.Empty()
        class Shop(shop_pb2_grpc.ShopServicer):
            def GetItem(self, request, context): return note("GetItem")
            def Buy(self, request, context): return note("Buy")
        server = grpc.server(ThreadPoolExecutor(), interceptors=[Check()])
        shop_pb2_grpc.add_ShopServicer_to_server(Shop(), server)
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        channel = grpc.insecure_channel(f"127.0.0.1:{port}", [("grpc.enable_http_proxy", 0)])
        stub = shop_pb2_grpc.ShopStub(channel)
        stub.GetItem(shop_pb2.Empty())
        stub.Buy(shop_pb2.Empty())
        server.stop(None).wait()
        print(json.dumps(seen))
    """,
}

SPRING = r"""
    package shop;
    import java.util.*;
    import javax.servlet.http.*;
    import org.springframework.http.HttpMethod;
    import org.springframework.mock.web.MockServletContext;
    import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
    import org.springframework.test.web.servlet.setup.MockMvcBuilders;
    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.context.support.AnnotationConfigWebApplicationContext;
    import org.springframework.web.method.support.CompositeUriComponentsContributor;
    import org.springframework.web.servlet.config.annotation.*;
    import org.springframework.web.servlet.handler.HandlerInterceptorAdapter;

    // Debian's Spring cannot proxy a @Configuration class, so the bean that relies on that is left out.
    @org.springframework.stereotype.Component
    public class Main extends WebMvcConfigurationSupport {
        static final List<String> ran = new ArrayList<>();
        static boolean note(String name) { return ran.add('"' + name + '"'); }
        static class Login extends HandlerInterceptorAdapter {
            public boolean preHandle(HttpServletRequest in, HttpServletResponse out, Object handler) {
                return note("preHandle");
            }
        }
        public CompositeUriComponentsContributor mvcUriComponentsContributor() { return null; }
        public void addInterceptors(InterceptorRegistry registry) {
            registry.addInterceptor(new Login()).addPathPatterns("/pets/**").excludePathPatterns("/pets/new");
        }
        public static void main(String[] requests) throws Exception {
            AnnotationConfigWebApplicationContext context = new AnnotationConfigWebApplicationContext();
            context.setServletContext(new MockServletContext());
            context.register(Main.class, Pets.class, Files.class);
            context.refresh();
            StringJoiner seen = new StringJoiner(",", "{", "}");
            for (String line : requests) {
                ran.clear();
                String[] words = line.split(" ");
                MockMvcBuilders.webAppContextSetup(context).build()
                    .perform(MockMvcRequestBuilders.request(HttpMethod.valueOf(words[0]), words[1]));
                seen.add('"' + line + "\":" + ran);
            }
            System.out.println(seen);
        }
    }
    abstract class Crud { @DeleteMapping("/{id}") public void remove() { Main.note("remove"); } }
    @RestController @RequestMapping({"/pets", "animals"}) class Pets extends Crud {
        @GetMapping("/{id}") public void show() { Main.note("show"); }
        @GetMapping("new") public void form() { Main.note("form"); }
        @RequestMapping(path = "/{id}/visits", method = {RequestMethod.PUT, RequestMethod.POST})
        public void visit() { Main.note("visit"); }
    }
    @RestController class Files {
        @ModelAttribute public void prepare() { Main.note("prepare"); }
        @RequestMapping("/files/**") public void any() { Main.note("any"); }
        @GetMapping("/files/{name}") public void one() { Main.note("one"); }
    }
"""
SPRING_REQUESTS = (
    *("GET /pets/7", "GET /pets/new", "GET /animals/7", "DELETE /pets/7", "POST /pets/7/visits"),
    *("GET /files/a", "GET /files/a/b", "PUT /files/a"),
)

STATEMENTS = r"""
    import json, re
    def statements(texts):
        pattern = r'(?:^(INSERT) INTO|^(UPDATE)|^(DELETE) FROM|FROM|JOIN) "?(\w+)'
        found = [each for text in texts for each in re.findall(pattern, text)]
        return sorted({f"{''.join(verb) or 'SELECT'} {table}" for *verb, table in found})
    def report(engine, functions):
        from sqlalchemy import event
        texts, seen = [], {}
        event.listen(engine, "before_cursor_execute", lambda *given: texts.append(given[2]))
        for function in functions:
            texts.clear()
            function()
            seen[function.__name__] = statements(texts)
        print(json.dumps(seen))
"""
ORMS = {
    "flask-sqlalchemy": """
        import flask, flask_sqlalchemy, watching
        app = flask.Flask(__name__)
        app.config["SQLALCHEMY_DATABASE_URI"] = "sqlite://"
        db = flask_sqlalchemy.SQLAlchemy(app)
        class HTTPLogEntry(db.Model):
            id = db.Column(db.Integer, primary_key=True)
            text = db.Column(db.String)
        class SpecialEntry(HTTPLogEntry): ...
        class Person(db.Model):
            __tablename__ = "people"
            id = db.Column(db.Integer, primary_key=True)
        def add():
            db.session.add(SpecialEntry())
            db.session.commit()
        def join(): db.session.execute(db.select(Person).join(HTTPLogEntry, HTTPLogEntry.id == Person.id))
        def change(): HTTPLogEntry.query.filter_by(id=1).update({"text": ""})
        def drop(): db.session.execute(db.delete(Person))
        with app.app_context():
            db.create_all()
            watching.report(db.engine, [add, join, change, drop])
    """,
    "sqlmodel": """
        import sqlmodel, watching
        class Fields(sqlmodel.SQLModel):
            id: int | None = sqlmodel.Field(None, primary_key=True)
        class TeamMember(Fields, table=True): ...
        engine = sqlmodel.create_engine("sqlite://")
        sqlmodel.SQLModel.metadata.create_all(engine)
        session = sqlmodel.Session(engine)
        def add():
            session.add(TeamMember())
            session.commit()
        def count(): session.exec(sqlmodel.select(sqlmodel.func.count()).select_from(TeamMember))
        def drop():
            session.delete(session.get(TeamMember, 1))
            session.commit()
        watching.report(engine, [add, count, drop])
    """,
}


def indexed(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(dedent(text))
    return codegraph.index(folder, cache=False)


def run(folder, *command):
    environment = os.environ | {"PYTHONPATH": os.environ["REAL_LIBRARIES"]}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_same_functions_run(graph, printed, count):
    seen = json.loads(printed)
    routes = {request: graph.endpoint(request).route for request in seen}
    assert {key: [each.name for each in (*r.middleware, r.handler)] for key, r in routes.items()} == seen
    assert len(seen) == count


@pytest.mark.parametrize("library", ["flask_restful", "flask_restx"])
def test_resources(tmp_path, library):
    graph = indexed(tmp_path, {"main.py": RESOURCES.replace("LIBRARY", library)})
    assert_same_functions_run(graph, run(tmp_path, sys.executable, "main.py"), 3)


def test_grpc(tmp_path):
    graph = indexed(tmp_path, GRPC)
    generate = "-m grpc_tools.protoc -I. --python_out=. --grpc_python_out=. shop.proto"
    run(tmp_path, sys.executable, *generate.split())
    assert_same_functions_run(graph, run(tmp_path, sys.executable, "main.py"), 2)


def test_spring(tmp_path):
    graph = indexed(tmp_path, {"shop/Main.java": SPRING})
    run(tmp_path, "javac", "shop/Main.java")
    assert_same_functions_run(
        graph, run(tmp_path, "java", "shop.Main", *SPRING_REQUESTS), len(SPRING_REQUESTS)
    )


@pytest.mark.parametrize("library", ORMS)
def test_statements(tmp_path, library):
    graph = indexed(tmp_path, {"main.py": ORMS[library], "watching.py": STATEMENTS})
    seen = json.loads(run(tmp_path, sys.executable, "main.py"))
    ours = {name: graph.effects("sql", of=f"main.py::{name}") for name in seen}
    assert {name: sorted({f"{e.verb} {e.tables[0]}" for e in ours[name]}) for name in seen} == seen
    assert all(seen.values())
