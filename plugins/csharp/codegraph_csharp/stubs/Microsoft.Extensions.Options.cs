namespace Microsoft.Extensions.Options;

interface IOptions<T> { T Value { get; } }
interface IOptionsSnapshot<T> : IOptions<T> { T Get(string name); }
interface IOptionsMonitor<T> { T CurrentValue { get; } T Get(string name); }
