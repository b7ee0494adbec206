using System.Collections.Generic;
namespace Microsoft.Extensions.DependencyInjection;

interface IServiceCollection : IList<ServiceDescriptor> {}
class ServiceDescriptor { Type ServiceType; }
interface IServiceScope : IDisposable { IServiceProvider ServiceProvider { get; } }
interface IServiceScopeFactory { IServiceScope CreateScope(); IServiceScope CreateAsyncScope(); }
interface IHttpClientBuilder { IServiceCollection Services { get; } }
class ActivatorUtilities { static T CreateInstance<T>(params object[] a); }
static class ServiceProviderServiceExtensions {
    extension(object provider) { T GetRequiredService<T>(); T GetService<T>(); IEnumerable<T> GetServices<T>(); T GetRequiredKeyedService<T>(object key); IEnumerable<T> GetKeyedServices<T>(object key); }
    extension(IServiceProvider provider) { IServiceScope CreateScope(); IServiceScope CreateAsyncScope(); }
}
static class ServiceCollectionServiceExtensions {
    extension(IServiceCollection services) {
        IServiceCollection AddSingleton<T>(Func<IServiceProvider, T> make); IServiceCollection AddSingleton(params object[] a);
        IServiceCollection AddScoped<T>(Func<IServiceProvider, T> make); IServiceCollection AddScoped(params object[] a);
        IServiceCollection AddTransient<T>(Func<IServiceProvider, T> make); IServiceCollection AddTransient(params object[] a);
        IServiceCollection AddHostedService(params object[] a); IServiceCollection AddAuthorization(params object[] a); IServiceCollection AddDbContext(params object[] a);
        IServiceCollection Configure<T>(Action<T> configure); IServiceCollection Configure(params object[] a); IHttpClientBuilder AddHttpClient(params object[] a);
        IServiceProvider BuildServiceProvider(params object[] a);
    }
}
