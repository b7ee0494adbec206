global using Library;
global using Microsoft.AspNetCore.Authorization;
global using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddHostedService<Mailer>().AddScoped<Store>();
var app = builder.Build();
app.UseMiddleware<Timing>().UseAuthentication();
app.MapGroup(Paths.Version).WithTags("v1").MapAuthors().RequireAuthorization();
app.MapGet("/health", () => "ok");
app.MapGet("/files/{**path}", [Authorize] (string path) => File.ReadAllText(path));
app.MapControllerRoute("default", "{controller=Home}/{action=Index}/{id?}");
app.MapRazorPages();
app.Run();
