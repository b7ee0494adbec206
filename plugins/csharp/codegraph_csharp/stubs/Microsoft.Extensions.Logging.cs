namespace Microsoft.Extensions.Logging;

interface ILogger {}
interface ILogger<T> : ILogger {}
interface ILoggerFactory { ILogger<T> CreateLogger<T>(params object[] a); }
interface ILoggingBuilder {}
