using System.Net.Http;
using System.Threading.Tasks;
namespace System.Net.Http.Json;

static class HttpClientJsonExtensions {
    extension(HttpClient client) {
        Task<T> GetFromJsonAsync<T>(params object[] a); Task<T> DeleteFromJsonAsync<T>(params object[] a);
        Task<HttpResponseMessage> PostAsJsonAsync(params object[] a); Task<HttpResponseMessage> PutAsJsonAsync(params object[] a); Task<HttpResponseMessage> PatchAsJsonAsync(params object[] a);
    }
}
static class HttpContentJsonExtensions { static Task<T> ReadFromJsonAsync<T>(this HttpContent content, params object[] a); }
