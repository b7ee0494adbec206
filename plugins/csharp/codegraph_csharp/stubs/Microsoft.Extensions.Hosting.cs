using System.Threading;
using System.Threading.Tasks;
using Microsoft.Extensions.Configuration;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Logging;
namespace Microsoft.Extensions.Hosting;

interface IHost : IDisposable { IServiceProvider Services { get; } }
interface IHostBuilder { IHost Build(); }
interface IHostEnvironment { string EnvironmentName { get; } string ContentRootPath { get; } }
interface IHostApplicationBuilder { IServiceCollection Services { get; } ConfigurationManager Configuration { get; } IHostEnvironment Environment { get; } ILoggingBuilder Logging { get; } }
sealed class HostApplicationBuilder : IHostApplicationBuilder { IHost Build(); }
class Host { static HostApplicationBuilder CreateApplicationBuilder(params object[] a); static IHostBuilder CreateDefaultBuilder(params object[] a); }
[Complete] interface IHostedService { Task StartAsync(CancellationToken t); Task StopAsync(CancellationToken t); }
class BackgroundService : IHostedService { Task ExecuteAsync(CancellationToken t); }
