using System.Net.Http;
namespace Microsoft.AspNetCore.Mvc.Testing;

class WebApplicationFactory<T> : IDisposable { IServiceProvider Services; HttpClient CreateClient(params object[] a); HttpClient CreateDefaultClient(params object[] a); WebApplicationFactory<T> WithWebHostBuilder(object configure); }
