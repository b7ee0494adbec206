using System.Threading.Tasks;
namespace System.Net.Http;

class HttpClient : IDisposable {
    Task<HttpResponseMessage> GetAsync(params object[] a); Task<HttpResponseMessage> PostAsync(params object[] a); Task<HttpResponseMessage> PutAsync(params object[] a);
    Task<HttpResponseMessage> PatchAsync(params object[] a); Task<HttpResponseMessage> DeleteAsync(params object[] a); Task<HttpResponseMessage> SendAsync(params object[] a);
    Task<string> GetStringAsync(params object[] a);
}
class HttpResponseMessage : IDisposable { HttpContent Content; }
class HttpContent { Task<string> ReadAsStringAsync(params object[] a); }
interface IHttpClientFactory { HttpClient CreateClient(params object[] a); }
