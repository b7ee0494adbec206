using MediatR;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Filters;

namespace Library;

[ApiController, Route(Paths.Books), Authorize]
public abstract class ApiController(Store store) : ControllerBase
{
    [HttpGet("count")]
    public int Count() => store.Books.Count();
}

public record Imported(string Title) : INotification;

public class BooksController(Store store, IMediator mediator) : ApiController(store)
{
    [HttpGet, AllowAnonymous]
    public object Search(string title, int year) => store.Books.FromSqlRaw($"SELECT * FROM Books WHERE Title = '{title}' AND Year = {year}");

    [HttpGet("{id:int}")]
    public async Task<ActionResult<Book>> Show(int id) => await store.Books.Include(each => each.Author).FirstAsync(each => each.Id == id);

    [HttpDelete("{id:int}"), Audited]
    public Task Remove(int id) => store.Books.Where(each => each.Id == id).ExecuteDeleteAsync();

    [HttpPut, HttpPatch, Route("{id:int}/title")]
    public async Task Rename(int id, string title) => (await store.Books.FindAsync(id)).Title = title;

    [HttpPost("/import")]
    public Task Import(string title)
    {
        store.Books.FromSql($"SELECT * FROM Books WHERE Title = {title}");
        return mediator.Publish(new Imported(title));
    }
}

public class HomeController : Controller
{
    public IActionResult Index() => View(Model());
    protected object Model() => Helper();
    [NonAction]
    public object Helper() => null;
}

class AuditedAttribute : ActionFilterAttribute
{
    public override void OnActionExecuting(ActionExecutingContext context) {}
}

class Indexer : INotificationHandler<Imported>
{
    public Task Handle(Imported imported, CancellationToken token) => Task.CompletedTask;
}
