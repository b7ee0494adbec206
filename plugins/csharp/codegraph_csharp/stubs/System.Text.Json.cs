using System.Threading.Tasks;
namespace System.Text.Json;

class JsonSerializer { static string Serialize(params object[] a); static T Deserialize<T>(params object[] a); static ValueTask<T> DeserializeAsync<T>(params object[] a); }
