"""Laravel, Eloquent, Symfony, Doctrine and PHP's own library."""

from pathlib import Path

import pytest

import codegraph

SAMPLE = Path(__file__).parent / "laravel"

LARAVEL = {
    "composer.json": '{"require": {"laravel/framework": "^11"}, "autoload": {"psr-4": {"App\\\\": "app/"}}}',
    "bootstrap/app.php": r"""
use App\Http\Middleware\{Unlisted};
use App\Http\Middleware\IsAdmin;
return Illuminate\Foundation\Application::configure()
    ->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php')
    ->withMiddleware(function ($middleware) {
        // $middleware->append(Unlisted::class);
        $middleware->alias(['admin' => IsAdmin::class]);
        $middleware->append(\App\Http\Middleware\Trace::class);
    })->create();
""",
    "routes/web.php": r"Route::get('/posts', [App\PostController::class, 'index'])->name('posts');",
    "routes/api.php": r"""
Route::post('posts/{post}', [App\PostController::class, 'update'])->middleware('admin');
Route::delete('posts/{post}', [App\PostController::class, 'destroy'])->middleware(config('guard'));
""",
    "app/Http/Middleware/all.php": r"""
namespace App\Http\Middleware;
class IsAdmin { function handle() {} }
class Trace { function handle() {} }
""",
    "app/models.php": r"""
namespace App;
use Illuminate\Database\Eloquent\{Model, Relations\HasMany};
class BlogPost extends Model {
    function replies(): HasMany { return $this->hasMany(Reply::class); }
    function scopePublished($query) {}
    function getTitleTextAttribute() {}
}
class Reply extends Model { protected $table = 'comments'; function approve() {} }
class Category extends Model {}
""",
    "app/PostController.php": r"""
namespace App;
use Illuminate\Support\Facades\{DB, Http};
class PostController extends \Illuminate\Routing\Controller {
    function __construct() { $this->middleware('signed')->only('update'); }
    function index() { return view('posts.index', [BlogPost::published()->latest()->get(), env('PAGE_SIZE')]); }
    function update(BlogPost $post, \Illuminate\Http\Request $request) {
        $post->replies()->where('a', $post->title_text)->first()->approve();
        $post->update([]);
        DB::select("SELECT * FROM audits WHERE id = " . $request->input('id'));
        DB::select("SELECT * FROM audits WHERE id = " . (int) $request->input('id'));
        Publish::dispatch($post);
        event(new Published);
    }
    function destroy() {
        Category::where('a', 1)->delete();
        DB::table('audits')->insert([]);
        Http::withToken('a')->post('https://example.invalid/hook');
        Mailer::send();
        abort(403, 'Not yours');
    }
}
class Publish implements \Illuminate\Contracts\Queue\ShouldQueue { use \Illuminate\Foundation\Bus\Dispatchable; function handle() {} }
class Published {}
class Prune extends \Illuminate\Console\Command { protected $signature = 'posts:prune {--all}'; function handle() {} }
class Mailer extends \Illuminate\Support\Facades\Facade { static function getFacadeAccessor() { return Postman::class; } }
class Postman { function send() {} private function forgotten() {} }
""",
    "app/Listeners/Announce.php": r"namespace App\Listeners; class Announce { function handle(\App\Published $event) {} }",
    "app/Policies/PostPolicy.php": r"namespace App\Policies; class PostPolicy { function viewAny() {} }",
    "tests/PostTest.php": r"""
class PostTest extends Illuminate\Foundation\Testing\TestCase {
    function test_update() { $this->actingAs(1)->postJson('/api/posts/1'); }
    function test_list() { $this->get(route('posts')); }
}
""",
}

SYMFONY = {
    "config/routes.yaml": """
controllers:
    resource: {path: ../src/Controller/, namespace: App\\Controller}
    prefix: /v1
health: {path: /health, controller: App\\Controller\\BlogController::health, methods: GET|HEAD}
""",
    "src/Controller/BlogController.php": r"""
namespace App\Controller;
use App\{Post, Posts};
use Symfony\Component\Routing\Attribute\Route;
use Symfony\Component\Security\Http\Attribute\IsGranted;
#[Route('/blog', name: 'blog_')]
class BlogController extends \Symfony\Bundle\FrameworkBundle\Controller\AbstractController {
    #[Route('/{id<\d+>}', name: 'show', methods: ['GET'])]
    function show(Posts $posts) { $posts->find(1)->publish(); return $this->render('blog/show.html.twig'); }
    /**
     * @Route("/new", methods={"POST"},
     *     requirements={"a"="b"})
     */
    #[IsGranted('ROLE_ADMIN')]
    function create(\Doctrine\ORM\EntityManagerInterface $manager) {
        $manager->persist(new Post);
        return $this->redirectToRoute('blog_show');
    }
    function health() { throw new \RuntimeException(sprintf('Down since %s', getenv('START'))); }
}
""",
    "src/Post.php": r"""
namespace App;
use Doctrine\ORM\Mapping as ORM;
#[ORM\Entity(repositoryClass: Posts::class), ORM\Table(name: 'articles')]
class Post { function publish() {} }
/** @extends \Doctrine\Bundle\DoctrineBundle\Repository\ServiceEntityRepository<Post> */
class Posts extends \Doctrine\Bundle\DoctrineBundle\Repository\ServiceEntityRepository {}
""",
    "src/Pager.php": "class Pager { function getNextPage() {} function dropped() {} }\nnew Pager;",
    "templates/blog/show.html.twig": "{{ pager.nextPage }}",
    "templates/old.phtml": "?><?xml version='1.0'?>\n<p>publish</p><?php exec($_GET['command'], limit: 2) ?>",
}


def index(files):
    is_php = (".php", ".phtml")
    return codegraph.index_sources(
        {path: "<?php " * path.endswith(is_php) + text for path, text in files.items()}
    )


@pytest.fixture(scope="module")
def laravel():
    return index(LARAVEL)


@pytest.fixture(scope="module")
def symfony():
    return index(SYMFONY)


def routes(graph):
    def handler(symbol):
        return "closure" if "inline" in symbol.traits else symbol.qualified_name

    return sorted(
        " ".join([route.name, handler(route.handler), *(each.qualified_name for each in route.middleware)])
        for route in graph.routes()
    )


def tables(graph):
    return {
        t.name: [sorted(s.name for s in users) for users in (t.readers, t.writers)] for t in graph.tables()
    }


def callers(graph, name):
    return {hit.symbol.name for hit in graph.callers(name)}


def test_routes_are_those_of_laravels_own_router():
    assert routes(codegraph.index(SAMPLE, cache=False)) == (SAMPLE / "routes.txt").read_text().splitlines()


def test_the_application_gives_routes_their_prefix_and_middleware(laravel):
    assert not laravel.diagnostics
    assert routes(laravel) == [
        "DELETE /api/posts/{post} PostController.destroy Trace.handle api config",
        "GET /posts PostController.index Trace.handle web",
        "POST /api/posts/{post} PostController.update Trace.handle api IsAdmin.handle signed",
    ]


def test_eloquent_tables(laravel):
    assert tables(laravel) == {
        "audits": [["update"], ["destroy"]],
        "blog_posts": [["index"], ["update"]],
        "categories": [[], ["destroy"]],
        "comments": [["update"], []],
    }


@pytest.mark.parametrize(
    ("name", "caller"),
    [
        ("Reply.approve", "update"),
        ("scopePublished", "index"),
        ("getTitleTextAttribute", "update"),
        ("Publish.handle", "update"),
        ("Announce.handle", "update"),
        ("Postman.send", "destroy"),
    ],
)
def test_what_laravel_calls_by_convention(laravel, name, caller):
    assert callers(laravel, name) == {caller}


def test_laravels_entry_points_effects_and_flows(laravel):
    assert {(e.kind, e.name) for e in laravel.entry_points() if e.kind != "route"} == {
        ("command", "posts:prune"),
        ("task", "Publish"),
    }
    effects = {(e.kind, e.text) for e in laravel.effects() if e.kind != "sql" and not e.symbol.is_test}
    assert effects == {
        ("template", "posts.index"),
        ("env", "PAGE_SIZE"),
        ("error", "Not yours"),
        ("request", "https://example.invalid/hook"),
    }
    assert [(flow.source, flow.sink, flow.line) for flow in laravel.flows()] == [("request", "sql", 10)]


def test_tests_reach_handlers_through_requests(laravel):
    assert "test_list" in [hit.symbol.name for hit in laravel.tests("scopePublished")]
    answer = laravel.tests("IsAdmin.handle")
    assert answer.commands == [
        ["phpunit", "--filter", r"/\b(PostTest::(test_update|test_list))\b/", "./tests/PostTest.php"]
    ]


def test_only_what_no_convention_reaches_is_likely_unused(laravel, symfony):
    for graph, dead in ((laravel, "forgotten"), (symfony, "dropped")):
        assert [hit.symbol.name for hit in graph.unused(library=False) if hit.grade == "likely"] == [dead]


def test_symfony_routes(symfony):
    assert not symfony.diagnostics
    assert routes(symfony) == [
        "GET /health BlogController.health",
        r"GET /v1/blog/{id<\d+>} BlogController.show",
        "HEAD /health BlogController.health",
        "POST /v1/blog/new BlogController.create Symfony.Component.Security.Http.Attribute.IsGranted",
    ]
    assert [(hit.symbol.name, hit.kind) for hit in symfony.references("BlogController.show")] == [
        ("create", "links")
    ]


def test_doctrine_tables(symfony):
    assert tables(symfony) == {"articles": [["show"], ["create"]]}
    assert callers(symfony, "publish") == {"show"}


def test_phps_own_library(symfony):
    effects = {(e.kind, e.text) for e in symfony.effects() if e.kind in ("env", "error")}
    assert effects == {("env", "START"), ("error", "RuntimeException")}
    assert [(flow.source, flow.sink) for flow in symfony.flows()] == [("request", "shell")]
    assert [(each.file, each.line) for each in symfony.callers("publish").mentions] == [
        ("templates/old.phtml", 2)
    ]
    assert [(call.arguments, call.keywords) for call in symfony.calls("exec")] == [
        (("$_GET['command']",), {"limit": "2"})
    ]


@pytest.mark.parametrize("name", ["Post::publish", "\\App\\Post::publish", "Post->publish"])
def test_a_name_may_be_written_as_in_php(symfony, name):
    assert symfony.symbol(name).id == "src/Post.php::Post.publish"
