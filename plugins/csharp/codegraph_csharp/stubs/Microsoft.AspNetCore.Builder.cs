// A receiver of type `B` or `object` lets these apply after a call of an outside library, whose result is not known.
using System.Threading.Tasks;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Routing;
using Microsoft.Extensions.Configuration;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Hosting;
using Microsoft.Extensions.Logging;
namespace Microsoft.AspNetCore.Builder;

interface IApplicationBuilder { IServiceProvider ApplicationServices { get; } }
interface IEndpointConventionBuilder {}
sealed class RouteHandlerBuilder : IEndpointConventionBuilder {}
sealed class WebApplicationBuilder : IHostApplicationBuilder { IWebHostEnvironment Environment; IHostBuilder Host; IWebHostBuilder WebHost; WebApplication Build(); }
sealed class WebApplication : IHost, IApplicationBuilder, IEndpointRouteBuilder {
    IConfiguration Configuration; IWebHostEnvironment Environment; ILogger Logger; RouteHandlerBuilder Map(string pattern, object handler);
    static WebApplicationBuilder CreateBuilder(params object[] a); static WebApplicationBuilder CreateSlimBuilder(params object[] a); static WebApplication Create(params object[] a);
}

static class EndpointRouteBuilderExtensions {
    extension(object routes) {
        RouteGroupBuilder MapGroup(object prefix); RouteHandlerBuilder MapMethods(string pattern, object methods, object handler);
        RouteHandlerBuilder MapGet(string pattern, object handler); RouteHandlerBuilder MapPost(string pattern, object handler); RouteHandlerBuilder MapPut(string pattern, object handler);
        RouteHandlerBuilder MapDelete(string pattern, object handler); RouteHandlerBuilder MapPatch(string pattern, object handler);
    }
    extension(IEndpointRouteBuilder routes) {
        RouteHandlerBuilder Map(string pattern, object handler); RouteHandlerBuilder MapFallback(object handler); RouteHandlerBuilder MapFallback(string pattern, object handler);
        IEndpointRouteBuilder NewVersionedApi(params object[] a);
    }
}
static class ControllerEndpointRouteBuilderExtensions {
    extension(IEndpointRouteBuilder routes) {
        IEndpointConventionBuilder MapControllers(); IEndpointConventionBuilder MapControllerRoute(string name, string pattern, object defaults = null, object constraints = null);
        IEndpointConventionBuilder MapDefaultControllerRoute(); IEndpointConventionBuilder MapRazorPages();
    }
}
static class AuthorizationEndpointConventionBuilderExtensions { extension<B>(B builder) { B RequireAuthorization(params object[] a); B AllowAnonymous(); } }
static class RoutingEndpointConventionBuilderExtensions {
    extension<B>(B builder) where B : IEndpointConventionBuilder {
        B WithName(string name); B WithGroupName(string name); B WithMetadata(params object[] a); B WithOpenApi(params object[] a); B DisableAntiforgery();
        B RequireCors(params object[] a); B RequireHost(params object[] a); B RequireRateLimiting(object policy); B HasApiVersion(params object[] a); B WithApiVersionSet(object set);
    }
}
static class UseExtensions {
    extension(object app) {
        IApplicationBuilder UseMiddleware<M>(params object[] a); IApplicationBuilder UseEndpoints(Action<IEndpointRouteBuilder> configure);
        IApplicationBuilder UseRouting(); IApplicationBuilder UseAuthentication(); IApplicationBuilder UseAuthorization();
    }
    extension(IApplicationBuilder app) {
        IApplicationBuilder Map(object path, Action<IApplicationBuilder> branch); IApplicationBuilder MapWhen(Func<HttpContext, bool> test, Action<IApplicationBuilder> branch);
        IApplicationBuilder UseWhen(Func<HttpContext, bool> test, Action<IApplicationBuilder> branch);
        IApplicationBuilder Use(Func<HttpContext, RequestDelegate, Task> middleware); IApplicationBuilder UseStaticFiles(params object[] a);
        IApplicationBuilder UseCors(params object[] a); IApplicationBuilder UseHttpsRedirection(); IApplicationBuilder UseExceptionHandler(params object[] a);
    }
}
