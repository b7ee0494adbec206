namespace Microsoft.Extensions.Logging;

interface ILogger {}
interface ILogger<T> : ILogger {}
interface ILoggingBuilder {}
