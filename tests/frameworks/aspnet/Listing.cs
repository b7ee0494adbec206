using Microsoft.AspNetCore.Authorization;

/// <summary>Prints the method, path and guard of each endpoint that ASP.NET Core would serve.</summary>
static class Listing
{
    public static void Print(IEndpointRouteBuilder app)
    {
        foreach (var endpoint in app.DataSources.SelectMany(source => source.Endpoints).OfType<RouteEndpoint>())
        {
            var (pattern, data) = (endpoint.RoutePattern, endpoint.Metadata);
            if (data.GetMetadata<ISuppressMatchingMetadata>() != null)
            {
                continue;
            }
            var path = pattern.RawText;
            foreach (var (name, value) in pattern.RequiredValues)
            {
                path = System.Text.RegularExpressions.Regex.Replace(path, $@"\{{{name}\b[^}}]*\}}", $"{value}");
            }
            var isGuarded = data.GetMetadata<IAuthorizeData>() != null && data.GetMetadata<IAllowAnonymous>() == null;
            foreach (var method in data.GetMetadata<IHttpMethodMetadata>()?.HttpMethods ?? ["ANY"])
            {
                Console.WriteLine($"{method} /{path.Trim('/').Replace(":nonfile", "")} {isGuarded}");
            }
        }
    }
}
