using Microsoft.Extensions.Hosting;
namespace Microsoft.AspNetCore.Hosting;

interface IWebHostEnvironment : IHostEnvironment { string WebRootPath { get; } }
interface IWebHostBuilder {}
