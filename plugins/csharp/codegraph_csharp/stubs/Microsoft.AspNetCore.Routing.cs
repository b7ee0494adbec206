using Microsoft.AspNetCore.Builder;
namespace Microsoft.AspNetCore.Routing;

interface IEndpointRouteBuilder { IServiceProvider ServiceProvider { get; } }
sealed class RouteGroupBuilder : IEndpointRouteBuilder, IEndpointConventionBuilder {}
