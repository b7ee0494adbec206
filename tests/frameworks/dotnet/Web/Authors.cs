namespace Library;

static class Paths
{
    public static string Version => "/v1";
    public const string Books = "api/[controller]";
}

static class Authors
{
    public static RouteGroupBuilder MapAuthors(this IEndpointRouteBuilder routes)
    {
        var group = routes.MapGroup("/authors");
        group.MapGet("/", List).WithName("authors");
        group.MapPost("/", (Author author, Store store) => { store.Add(author); }).AddEndpointFilter((call, next) => next(call));
        group.MapGet("/public", () => "open").WithName("open").AllowAnonymous();
        return group;
    }

    static Task<List<Author>> List(Store store) => (from each in store.Authors where each.Id > 0 select each).ToListAsync();

    static void Forgotten() {}
}

class Timing(RequestDelegate next)
{
    public Task InvokeAsync(HttpContext context) => next(context);
}

class Mailer(Store store) : BackgroundService
{
    protected override Task ExecuteAsync(CancellationToken token) =>
        store.Set<Review>().AnyAsync(each => each.Text == Environment.GetEnvironmentVariable("MAIL_HOST"));
}
