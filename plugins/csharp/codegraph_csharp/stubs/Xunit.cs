using System.Collections.Generic;
using System.Threading.Tasks;
namespace Xunit;

class Assert {
    static T IsType<T>(params object[] a); static T IsAssignableFrom<T>(object o); static T Throws<T>(params object[] a); static Task<T> ThrowsAsync<T>(params object[] a);
    static T Single<T>(IEnumerable<T> items, Predicate<T> f = null); static void All<T>(IEnumerable<T> items, Action<T> f); static void Collection<T>(IEnumerable<T> items, params Action<T>[] f);
    static void Contains<T>(IEnumerable<T> items, Predicate<T> f); static void Contains(params object[] a);
}
[Complete] interface IClassFixture<T> {}
[Complete] interface ICollectionFixture<T> {}
[Complete] interface IAsyncLifetime { Task InitializeAsync(); Task DisposeAsync(); }
