using System.Security.Claims;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder;
namespace Microsoft.AspNetCore.Http;

delegate Task RequestDelegate(HttpContext context);
class HttpContext { HttpRequest Request; HttpResponse Response; ClaimsPrincipal User; IServiceProvider RequestServices; CancellationToken RequestAborted; }
class HttpRequest { HttpContext HttpContext; }
class HttpResponse { HttpContext HttpContext; }
interface IHttpContextAccessor { HttpContext HttpContext { get; } }
static class EndpointFilterExtensions { extension<B>(B builder) { B AddEndpointFilter(params object[] a); } }
static class OpenApiRouteHandlerBuilderExtensions {
    extension<B>(B builder) where B : IEndpointConventionBuilder {
        B WithTags(params object[] a); B WithSummary(string text); B WithDescription(string text); B ExcludeFromDescription(); B ProducesProblem(params object[] a);
    }
    extension(RouteHandlerBuilder builder) { RouteHandlerBuilder Produces(params object[] a); RouteHandlerBuilder Accepts(params object[] a); }
}
