using Microsoft.AspNetCore.Authorization;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
var app = builder.Build();

app.MapControllers();
app.MapControllerRoute(name: "areas", pattern: "{area:exists}/{controller}/{action=Index}");
app.MapControllerRoute(name: "default", pattern: "site/{controller=Home}/{action=Index}/{id?}");

var api = app.MapGroup("/api").RequireAuthorization();
api.MapGet("/me", () => "me");
api.MapGet("/ping", () => "pong").AllowAnonymous();
api.MapGet("/terms", [AllowAnonymous] () => "terms");
api.MapMethods("/cache", new[] { HttpMethods.Put, "DELETE" }, Clear);
var open = api.MapGroup("open");
open.AllowAnonymous();
open.MapPost("{id:guid}", (Guid id) => id);
Notes.Map(api.MapGroup("notes"));
app.MapGroup("v2").MapTags();
app.MapGroup("v3").RequireAuthorization().MapTags();
app.Map("/echo", () => "echo");
app.Map("/branch", branch => branch.Run(context => Task.CompletedTask));
foreach (var name in new[] { "a", "b" })
{
    app.MapGet($"/static/{name}", () => name);
}
app.MapFallback(() => "none");

Listing.Print(app);

static string Clear() => "cleared";

static class Notes
{
    const string One = "{id:int}";

    public static void Map(RouteGroupBuilder group)
    {
        group.MapGet(One, Show);
        group.MapPatch(pattern: One + "/text", handler: Show);
    }

    public static IEndpointRouteBuilder MapTags(this IEndpointRouteBuilder routes)
    {
        routes.MapGet($"/{nameof(Notes)}/tags", [Authorize] () => "tags");
        routes.MapDelete("/tags", () => "gone");
        return routes;
    }

    static int Show(int id) => id;
}
