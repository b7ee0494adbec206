namespace Microsoft.Extensions.Configuration;

interface IConfiguration { string this[string key] { get; } IConfigurationSection GetSection(string key); }
interface IConfigurationSection : IConfiguration { string Value { get; } }
interface IConfigurationBuilder {}
sealed class ConfigurationManager : IConfiguration, IConfigurationBuilder {}
static class ConfigurationBinder { extension(IConfiguration section) { T Get<T>(params object[] a); T GetValue<T>(string key, params object[] a); } }
